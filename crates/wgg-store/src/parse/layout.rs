//! What each line of a card file was taken for, and where its fields lie.

use super::columns::Columns;
use crate::error::Warning;
use std::ops::Range;

/// A line with text that is kept in the file, but is not a card.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Skipped {
    /// Counted from 1.
    pub line: usize,
    /// What it was taken for.
    pub kind: SkippedKind,
}

/// What a [`Skipped`] line was taken for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SkippedKind {
    /// Text above the cards.
    Title,
    /// The names of the columns.
    Header,
    /// A spreadsheet's row of sums.
    Totals,
}

/// Where a row and its fields lie in the text.
#[derive(Clone, Debug)]
pub(crate) struct Place {
    pub(super) line: usize,
    pub(crate) row: Range<usize>,
    pub(crate) columns: Columns,
    pub(crate) name: Range<usize>,
    pub(crate) description: Option<Range<usize>>,
    /// The digits alone, so that quotes and decimals stay.
    pub(crate) powers: [Range<usize>; 4],
    /// The digits in a column of totals, if they are the sum of the powers.
    pub(crate) total: Option<Range<usize>>,
    /// A note after the powers that is a number with no quotes round it.
    pub(crate) numeric_note: Option<Range<usize>>,
}

/// All that reading found in a text, apart from the deck.
#[derive(Clone, Debug, Default)]
pub(crate) struct Layout {
    pub(crate) separator: u8,
    /// By card.
    pub(crate) cards: Vec<Place>,
    /// Where the header ends, and its columns.
    pub(crate) header: Option<(usize, Columns)>,
    /// The rows of totals that are right.
    pub(crate) totals: Vec<Place>,
    /// The rows among the cards that rightly sum the cards above them.
    pub(crate) subtotals: Vec<Place>,
    pub(crate) skipped: Vec<Skipped>,
    pub(crate) warnings: Vec<Warning>,
}

//! A power with a comma in it, such as `1,200`, in a file whose separator is the comma.
//!
//! It splits into two fields. Most rows then have one too many and are refused, but a row that
//! leaves off its note still fits the header, with the last power in the note's place.

use super::columns::{Columns, Header};
use super::number::looks_numeric;
use super::rows::{Field, Row};
use crate::error::{Problem, Warning};
use std::ops::Range;

/// Watches the first column after the powers, in a file with a header and commas.
#[derive(Default)]
pub(super) struct SplitPowers {
    /// Whether that column is one of text. In a column of numbers, a number is no surprise.
    holds_text: bool,
    numbers: Vec<NumberInNote>,
}

struct NumberInNote {
    /// The card's position in the deck.
    card: usize,
    line: usize,
    span: Range<usize>,
    /// From the first power to the note, a stretch such as `1,200`.
    thousands: Option<Range<usize>>,
}

impl SplitPowers {
    pub(super) fn watch(&mut self, card: usize, row: &Row, header: &Header, columns: &Columns) {
        let Some(note) = header.note else { return };
        let at = note + columns.name - header.columns.name;
        let field = row.fields.get(at);
        self.holds_text |= header.note_is_text
            || row.fields.len() > header.columns.width
            || field.is_none_or(|field| !field.text.is_empty() && !looks_numeric(&field.text));
        let Some(field) = field.filter(|field| is_bare_number(field)) else { return };
        let first = columns.powers.into_iter().fold(at, usize::min);
        let thousands = row.fields[first..=at].windows(2).find_map(|pair| {
            let (high, low) = (&pair[0], &pair[1]);
            let is_grouped = pair.iter().all(is_bare_number)
                && (high.text.len() <= 3 && !high.text.starts_with('0'))
                && (low.text.len() == 3 && low.span.start == high.span.end + 1);
            is_grouped.then_some(high.span.start..low.span.end)
        });
        self.numbers.push(NumberInNote {
            card,
            line: row.line,
            span: field.span.clone(),
            thousands,
        });
    }

    /// Refuses the rows that could have grouped thousands, and warns of the others. Returns the
    /// position of each such card, with the place of its note.
    pub(super) fn report(
        self,
        text: &str,
        problems: &mut Vec<Problem>,
        warnings: &mut Vec<Warning>,
    ) -> Vec<(usize, Range<usize>)> {
        let numbers = if self.holds_text { self.numbers } else { Vec::new() };
        for NumberInNote { line, span, thousands, .. } in &numbers {
            let note = tabletop::text::excerpt(&text[span.clone()], 30);
            match thousands {
                Some(both) => problems.push(Problem::new(*line, format_args!(
                    "\"{}\" is ambiguous, as the comma could group thousands or separate two \
                     fields: write digits alone, or put {note} in quotes if it is a note",
                    &text[both.clone()]
                ))),
                None => warnings.push(Warning::new(*line, format_args!(
                    "has the number {note} where text belongs, as if a comma had split a power in \
                     two; put it in quotes if it is right"
                ))),
            }
        }
        numbers.into_iter().map(|number| (number.card, number.span)).collect()
    }
}

/// A number with no quotes round it.
fn is_bare_number(field: &Field) -> bool {
    !field.is_quoted() && looks_numeric(&field.text)
}

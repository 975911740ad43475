//! CSV files for spreadsheets.

pub use csv::Terminator;

use std::fmt::{Display, Write};
use tabletop::text::is_formula;

const IN_MEMORY: &str = "memory takes any write";

/// Begins a file, so that Excel reads it as UTF-8.
pub const BYTE_ORDER_MARK: &str = "\u{feff}";

/// Someone's `text`, marked if need be so that a spreadsheet neither runs it nor retypes it.
pub fn as_text(text: &str) -> String {
    let mark = if is_formula(text.trim_start()) || looks_like_a_value(text) { "'" } else { "" };
    format!("{mark}{text}")
}

/// Whether it could be taken for a number, a date, a time or a truth value.
fn looks_like_a_value(text: &str) -> bool {
    const MONTHS: &str =
        "january february march april may june july august september october november december";
    let is_part_of_a_value = |word: &str| {
        let word = word.to_lowercase();
        ["", "e", "am", "pm"].contains(&&*word)
            || word.len() >= 3 && MONTHS.split(' ').any(|month| month.starts_with(&word))
    };
    ["true", "false"].iter().any(|word| text.trim().eq_ignore_ascii_case(word))
        || text.contains(|c: char| c.is_ascii_digit())
            && text.split(|c: char| !c.is_alphabetic()).all(is_part_of_a_value)
}

/// CSV, a cell at a time.
pub struct Cells {
    writer: csv::Writer<Vec<u8>>,
    cell: String,
}

impl Cells {
    /// Each row is to end with `terminator`.
    pub fn new(terminator: Terminator) -> Self {
        let mut builder = csv::WriterBuilder::new();
        // A spreadsheet may split at semicolons too, and the writer quotes a cell that has this byte.
        builder.terminator(terminator).comment(Some(b';')).flexible(true);
        // A simulation makes one for each game, and the usual buffer is many times a game's rows.
        builder.buffer_capacity(512);
        Self { writer: builder.from_writer(Vec::new()), cell: String::new() }
    }

    /// Adds a cell to the row.
    pub fn add(&mut self, cell: impl Display) -> &mut Self {
        self.cell.clear();
        write!(self.cell, "{cell}").expect(IN_MEMORY);
        self.writer.write_field(&self.cell).expect(IN_MEMORY);
        self
    }

    /// Ends the row.
    pub fn end_row(&mut self) {
        self.writer.write_record(None::<&str>).expect(IN_MEMORY);
    }

    /// All the rows.
    pub fn into_text(self) -> String {
        String::from_utf8(self.writer.into_inner().expect(IN_MEMORY)).expect("cells are text")
    }
}

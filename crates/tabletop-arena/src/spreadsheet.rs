//! CSV files for spreadsheets. Shared with the console; not a stable API.

pub use csv::Terminator;

use tabletop::text::is_formula;

/// Begins a file, so that Excel reads it as UTF-8.
pub const BYTE_ORDER_MARK: &str = "\u{feff}";

/// Someone's `text`, marked if need be so that a spreadsheet does not run it as a formula.
pub fn as_text(text: &str) -> String {
    let mark = if is_formula(text.trim_start()) { "'" } else { "" };
    format!("{mark}{text}")
}

/// The `rows` as CSV.
pub fn to_csv(rows: impl IntoIterator<Item = Vec<String>>, terminator: Terminator) -> String {
    // A spreadsheet may split at semicolons too, and the writer quotes a cell that has this byte.
    let mut writer = csv::WriterBuilder::new()
        .terminator(terminator)
        .comment(Some(b';'))
        .from_writer(Vec::new());
    for row in rows {
        writer.write_record(row).expect("the rows are of one length");
    }
    String::from_utf8(writer.into_inner().expect("memory takes any write")).expect("cells are text")
}

/// `text` as one field of a CSV file. The programs of release 0.1.1 call this.
pub fn text_cell(text: &str) -> String {
    to_csv([vec![as_text(text)]], Terminator::CRLF).trim_end_matches("\r\n").into()
}

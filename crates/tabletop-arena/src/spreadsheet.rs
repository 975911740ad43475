//! Text in CSV files. Shared with the console; not a stable API.

use tabletop::text::is_formula;

/// Begins a file, so that Excel reads it as UTF-8.
pub const BYTE_ORDER_MARK: &str = "\u{feff}";

/// `text` as one CSV field that a spreadsheet shows as text, and never runs as a formula.
pub fn text_cell(text: &str) -> String {
    let mark = if is_formula(text.trim_start()) { "'" } else { "" };
    // A spreadsheet may be set to split at semicolons too.
    match text.contains([',', ';', '"', '\t', '\r', '\n']) {
        true => format!("\"{mark}{}\"", text.replace('"', "\"\"")),
        false => format!("{mark}{text}"),
    }
}

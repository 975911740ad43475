//! Measuring, aligning and colouring text.

pub use ::console::measure_text_width as width;
pub use anstyle::Style;

use ::console::{Alignment, pad_str, truncate_str};
use anstyle::AnsiColor;
use std::fmt::Display;
use tabletop::text::excerpt;
use tabletop_text::join;

/// Emphasis.
pub const BOLD: Style = Style::new().bold();
/// What cannot be chosen, or matters less.
pub const DIM: Style = Style::new().dimmed();
// These five can be read on both light and dark backgrounds; yellow, white and black cannot.
pub const RED: Style = AnsiColor::Red.on_default();
pub const GREEN: Style = AnsiColor::Green.on_default();
pub const BLUE: Style = AnsiColor::Blue.on_default();
pub const MAGENTA: Style = AnsiColor::Magenta.on_default();
pub const CYAN: Style = AnsiColor::Cyan.on_default();

/// `text` in a style. The console strips styles where colour is off.
pub fn paint(style: Style, text: impl Display) -> String {
    format!("{style}{text}{style:#}")
}

/// The [`width`] of the widest of `texts`: 0 if there are none.
pub fn widest(texts: impl IntoIterator<Item = impl AsRef<str>>) -> usize {
    texts.into_iter().map(|text| width(text.as_ref())).max().unwrap_or(0)
}

/// Unstyled `text`, cut short with `~` if it is wider than `columns`.
pub fn clip(text: &str, columns: usize) -> String {
    truncate_str(text, columns, "~").into()
}

/// `text`, with spaces after it up to `columns`.
pub fn pad(text: &str, columns: usize) -> String {
    pad_str(text, columns, Alignment::Left, None).into()
}

/// `text`, with spaces before it up to `columns`.
pub fn pad_left(text: &str, columns: usize) -> String {
    pad_str(text, columns, Alignment::Right, None).into()
}

/// `text` in the middle of `columns`.
pub fn centre(text: &str, columns: usize) -> String {
    pad_str(text, columns, Alignment::Center, None).into()
}

/// Unstyled `text` in exactly `columns`.
pub fn fit(text: &str, columns: usize) -> String {
    pad(&clip(text, columns), columns)
}

/// Blocks of lines, set side by side.
pub fn beside(blocks: &[Vec<String>], gap: &str) -> String {
    let rows = 0..blocks.iter().map(Vec::len).min().unwrap_or(0);
    let row = |row: usize| blocks.iter().map(|block| &*block[row]).collect::<Vec<_>>().join(gap);
    rows.map(|at| row(at).trim_end().to_owned() + "\n").collect()
}

/// `text` with its control characters spelled out. Messages quote paths and other text from
/// outside, which must not drive the terminal.
pub(crate) fn escape_controls(text: impl Display) -> String {
    join(text.to_string().split('\n').map(|line| excerpt(line, usize::MAX)), "\n")
}

/// A table, with each column as wide as its widest cell.
pub(crate) fn columns<const N: usize>(
    headings: [&str; N],
    rows: impl Iterator<Item = [String; N]>,
) -> String {
    let rows: Vec<_> =
        [headings.map(|heading| paint(BOLD, heading))].into_iter().chain(rows).collect();
    let column = |at: usize| {
        let width = widest(rows.iter().map(|row| &row[at]));
        rows.iter().map(|row| pad(&row[at], width)).collect()
    };
    beside(&std::array::from_fn::<_, N, _>(column), "  ")
}

/// Adds a formatted line to a `String`.
#[macro_export]
macro_rules! say {
    ($out:expr) => {
        $out.push('\n')
    };
    ($out:expr, $($format:tt)+) => {{
        $out.push_str(&format!($($format)+));
        $out.push('\n');
    }};
}

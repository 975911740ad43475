//! Measuring, aligning and colouring text.

pub use anstyle::Style;

use anstyle::AnsiColor;
use std::fmt::Display;
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

/// The columns that everything drawn at a terminal fits in.
pub const COLUMNS: usize = 80;

/// Emphasis.
pub const BOLD: Style = Style::new().bold();
/// What cannot be chosen, or matters less.
pub const DIM: Style = Style::new().dimmed();
// These five can be read on both light and dark backgrounds; yellow, white and black cannot.
/// Red.
pub const RED: Style = AnsiColor::Red.on_default();
/// Green.
pub const GREEN: Style = AnsiColor::Green.on_default();
/// Blue.
pub const BLUE: Style = AnsiColor::Blue.on_default();
/// Magenta.
pub const MAGENTA: Style = AnsiColor::Magenta.on_default();
/// Cyan.
pub const CYAN: Style = AnsiColor::Cyan.on_default();

/// `text` in a style. The console strips styles where colour is off.
pub fn paint(style: Style, text: impl Display) -> String {
    format!("{style}{text}{style:#}")
}

/// The columns that `text` takes, styles aside.
pub fn width(text: &str) -> usize {
    anstream::adapter::strip_str(text).map(UnicodeWidthStr::width).sum()
}

/// The [`width`] of the widest of `texts`: 0 if there are none.
pub fn widest(texts: impl IntoIterator<Item = impl AsRef<str>>) -> usize {
    texts.into_iter().map(|text| width(text.as_ref())).max().unwrap_or(0)
}

/// Unstyled `text`, cut short with `~` if it is wider than `columns`.
pub fn clip(text: &str, columns: usize) -> String {
    if text.width() <= columns {
        return text.into();
    }
    let mut used = 0;
    let fits = |grapheme: &&str| {
        used += grapheme.width();
        used < columns
    };
    text.graphemes(true).take_while(fits).chain(["~"]).collect()
}

/// `text`, with spaces after it up to `columns`.
pub fn pad(text: &str, columns: usize) -> String {
    format!("{text}{}", " ".repeat(columns.saturating_sub(width(text))))
}

/// `text` in the middle of `columns`.
pub fn centre(text: &str, columns: usize) -> String {
    pad(&format!("{}{text}", " ".repeat(columns.saturating_sub(width(text)) / 2)), columns)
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

/// Each item's text, with `between` between them.
pub fn join(items: impl IntoIterator<Item = impl Display>, between: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(between)
}

/// `1 card`, `2 cards`.
pub fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// `text` with any line that is too wide for a terminal broken between words.
pub(crate) fn wrapped(text: &str) -> String {
    let wrap = |line: &str| {
        let indent = &line[..line.len() - line.trim_start_matches(' ').len()];
        let options =
            textwrap::Options::new(COLUMNS - 1).break_words(false).subsequent_indent(indent);
        let options = options.word_splitter(textwrap::WordSplitter::NoHyphenation);
        if width(line) > COLUMNS { textwrap::fill(line, options) } else { line.into() }
    };
    join(text.split('\n').map(wrap), "\n")
}

//! What the output can show, and the shapes that pictures are made of.

use crate::text::{BLUE, BOLD, CYAN, DIM, GREEN, MAGENTA, RED, clip, pad, paint, width};
use anstyle::Style;
use tabletop_text::{Mark, Span, Text, join};

/// By seat, the colour of a player's name. Further seats use them again.
pub const SEAT_COLOURS: [Style; 5] = [CYAN, MAGENTA, GREEN, BLUE, RED];
/// The colours of a game's categories, such as its elements.
pub const CATEGORY_COLOURS: [Style; 4] = [GREEN, BLUE, CYAN, RED];

/// Pictures are no wider than this, however wide the window is.
const MOST_COLUMNS: usize = 80;
/// A narrower window than this is left to wrap the lines itself.
const FEWEST_COLUMNS: usize = 32;

/// What the output can show.
#[derive(Clone, Copy, Debug)]
pub struct Screen {
    /// Whether it gets pictures and pauses, and not the plain text that a pipe gets.
    pub rich: bool,
    /// The columns that a picture may take.
    pub columns: usize,
    /// The rows that can be seen at once.
    pub rows: usize,
    pub(crate) colour: bool,
    unicode: bool,
}

impl Screen {
    pub(crate) fn new(rich: bool, colour: bool) -> Self {
        // With no locale set, a terminal may lack Unicode, but a pipe's reader expects UTF-8.
        let unicode = locale_is_unicode().unwrap_or(cfg!(windows) || !rich);
        Self { rich, columns: MOST_COLUMNS, rows: usize::MAX, colour, unicode }
    }

    /// This screen at the window's present size.
    pub(crate) fn measured(self) -> Self {
        let size = self.rich.then(|| terminal_size::terminal_size_of(std::io::stdout())).flatten();
        let Some((columns, rows)) = size else { return self };
        let columns = usize::from(columns.0).clamp(FEWEST_COLUMNS, MOST_COLUMNS);
        Self { columns, rows: rows.0.into(), ..self }
    }

    /// Whichever of the two the locale can show.
    pub fn glyph(self, unicode: &'static str, ascii: &'static str) -> &'static str {
        if self.unicode { unicode } else { ascii }
    }

    /// `text`, with each part in the style for what it means.
    pub fn styled(self, text: &Text) -> String {
        let mut out = String::new();
        for Span { mark, text } in text.spans() {
            let style = match *mark {
                Mark::Strong => Some(BOLD),
                Mark::Secret => Some(MAGENTA),
                Mark::Name(seat) => Some(SEAT_COLOURS[seat.index() % SEAT_COLOURS.len()].bold()),
                Mark::Category(number) => {
                    Some(CATEGORY_COLOURS[number % CATEGORY_COLOURS.len()].bold())
                }
                Mark::Gain => Some(GREEN),
                Mark::Loss => Some(RED),
                _ => None,
            };
            match (style.filter(|_| self.colour), *mark) {
                (Some(style), _) => out += &paint(style, text),
                (_, Mark::Symbol { ascii }) if !self.unicode => out += ascii,
                _ => out += text,
            }
        }
        out
    }

    /// Each text on a line of its own, after `indent`.
    pub fn lines(self, indent: &str, texts: &[Text]) -> String {
        texts.iter().map(|text| format!("{indent}{}\n", self.styled(text))).collect()
    }

    /// A bar of `columns`, filled as `value` is to `full`. Only 0 is empty, and only `full` full.
    pub fn bar(self, style: Style, value: u32, full: u32, columns: usize) -> String {
        let share = f64::from(value) / f64::from(full);
        let filled = match value {
            0 => 0,
            _ if value >= full || columns < 2 => columns,
            _ => ((share * columns as f64).round() as usize).clamp(1, columns - 1),
        };
        paint(style, self.glyph("▇", "#").repeat(filled))
            + &paint(DIM, self.glyph("·", ".").repeat(columns - filled))
    }

    /// A blank line, and then a line across the screen with a title in it.
    pub fn heading(self, title: &str) -> String {
        let (line, title) = (self.glyph("━", "="), clip(title, self.columns - 6));
        let rest = line.repeat(self.columns - 6 - width(&title));
        format!("\n{line}{line} {} {rest}\n", paint(BOLD, title))
    }

    /// A box round `rows`, `columns` wide inside, with labels set in its top and bottom edges.
    pub fn boxed(
        self,
        style: Style,
        [top, bottom]: [&str; 2],
        rows: &[String],
        columns: usize,
    ) -> Vec<String> {
        let (across, down) = (self.glyph("─", "-"), paint(style, self.glyph("│", "|")));
        let edge = |label: &str, left: &'static str, right: &'static str| {
            let label = if label.is_empty() { String::new() } else { format!(" {label} ") };
            let rest =
                across.repeat(columns.saturating_sub(width(&label))) + self.glyph(right, "+");
            paint(style, self.glyph(left, "+")) + &label + &paint(style, rest)
        };
        let inside = rows.iter().map(|row| format!("{down}{}{down}", pad(row, columns)));
        [edge(top, "╭", "╮")].into_iter().chain(inside).chain([edge(bottom, "╰", "╯")]).collect()
    }

    /// `text`, with any line that is too wide broken between words. Plain text is left as it is.
    pub(crate) fn wrap(self, text: &str) -> String {
        let wrap_line = |line: &str| {
            if !self.rich || width(line) <= self.columns {
                return line.to_owned();
            }
            let indent = &line[..line.len() - line.trim_start_matches(' ').len()];
            let options = textwrap::Options::new(self.columns - 1).subsequent_indent(indent);
            let options =
                options.break_words(false).word_splitter(textwrap::WordSplitter::NoHyphenation);
            // A prompt ends with a space, which filling would drop.
            textwrap::fill(line, options) + &line[line.trim_end_matches(' ').len()..]
        };
        join(text.split('\n').map(wrap_line), "\n")
    }
}

/// Whether the locale is UTF-8, if one is set.
fn locale_is_unicode() -> Option<bool> {
    let set = |name| std::env::var(name).ok().filter(|value| !value.is_empty());
    let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(set)?;
    Some(locale.to_ascii_lowercase().replace('-', "").contains("utf8"))
}

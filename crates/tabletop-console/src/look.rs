//! Pictures for a terminal, in Unicode or in ASCII.

use crate::text::{BOLD, COLUMNS, DIM, pad, paint, width};
use anstyle::Style;

/// What the output can show.
#[derive(Clone, Copy, Debug)]
pub struct Look {
    /// Pictures and pauses, not the plain text that a pipe gets.
    pub rich: bool,
    pub(crate) unicode: bool,
}

impl Look {
    /// Whichever of the two the locale can show.
    pub fn glyph(self, unicode: &'static str, ascii: &'static str) -> &'static str {
        if self.unicode { unicode } else { ascii }
    }

    /// A bar of `columns`, filled as `value` is to `full`. Only 0 is empty, and only `full` full.
    pub fn bar(self, style: Style, value: u64, full: u64, columns: usize) -> String {
        let filled = match value {
            0 => 0,
            _ if value >= full => columns,
            _ => ((value as f64 / full as f64 * columns as f64).round() as usize)
                .min(columns - 1)
                .max(1),
        };
        paint(style, self.glyph("▇", "#").repeat(filled))
            + &paint(DIM, self.glyph("·", ".").repeat(columns - filled))
    }

    /// A line across the screen with a title in it, after a blank one.
    pub fn heading(self, title: &str) -> String {
        let (line, rest) = (self.glyph("━", "="), (COLUMNS - 2).saturating_sub(width(title) + 4));
        format!("\n{line}{line} {} {}\n", paint(BOLD, title), line.repeat(rest))
    }

    /// A box round `rows`, `columns` wide inside, with labels set in its top and bottom edges.
    pub fn boxed(
        self,
        style: Style,
        labels: [&str; 2],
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
        [edge(labels[0], "╭", "╮")]
            .into_iter()
            .chain(inside)
            .chain([edge(labels[1], "╰", "╯")])
            .collect()
    }
}

/// Whether the locale is UTF-8. Windows consoles take Unicode whatever it is.
pub(crate) fn locale_is_unicode() -> bool {
    let set = |name| std::env::var(name).ok().filter(|value| !value.is_empty());
    let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(set);
    locale.map_or(cfg!(windows), |locale| {
        locale.to_ascii_lowercase().replace('-', "").contains("utf8")
    })
}

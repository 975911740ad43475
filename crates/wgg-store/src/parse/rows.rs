//! Text to rows of fields. Each field keeps its place in the text, which the `csv` crate does not
//! give and rewriting one number needs.

use super::number::looks_numeric;
use crate::text::line_ends;
use std::{borrow::Cow, ops::Range};

/// A spreadsheet's full width.
const MAX_FIELDS: usize = 16_384;

#[derive(Debug)]
pub(super) struct Field<'a> {
    /// Without padding or quotes.
    pub(super) text: Cow<'a, str>,
    /// Without padding, but with quotes.
    pub(super) span: Range<usize>,
}

impl Field<'_> {
    pub(super) fn is_quoted(&self) -> bool {
        self.span.len() > self.text.len()
    }
}

/// A line that is neither blank nor a comment. Quotes can carry it over several lines.
#[derive(Debug)]
pub(super) struct Row<'a> {
    pub(super) line: usize,
    /// Without the line end.
    pub(super) span: Range<usize>,
    pub(super) fields: Vec<Field<'a>>,
    pub(super) syntax_error: Option<&'static str>,
}

impl Row<'_> {
    pub(super) fn filled(&self) -> impl Iterator<Item = &str> {
        self.fields.iter().map(|field| &*field.text).filter(|text| !text.is_empty())
    }

    /// From the first field that has text to the last.
    pub(super) fn extent(&self) -> Range<usize> {
        let has_text = |field: &Field| !field.text.is_empty();
        let first = self.fields.iter().position(has_text).unwrap_or(0);
        first..self.fields.iter().rposition(has_text).map_or(0, |last| last + 1)
    }

    /// Empty cells, a ruled line under a header, a Markdown code fence, or a comment that a
    /// spreadsheet put in quotes.
    fn is_blank(&self) -> bool {
        let ruled = |text: &str| text.bytes().all(|byte| b"-=:+".contains(&byte));
        let first = &self.fields[0].text;
        let comment =
            (first.starts_with('#') || is_code_fence(first)) && self.filled().count() == 1;
        self.syntax_error.is_none() && (comment || self.filled().all(ruled))
    }
}

/// Three backticks or tildes, perhaps with the name of a language after them.
fn is_code_fence(text: &str) -> bool {
    (text.starts_with("```") || text.starts_with("~~~"))
        && text.trim_start_matches(['`', '~', ' ']).chars().all(char::is_alphabetic)
}

/// Spaces of any kind, a byte-order mark, and the end-of-file mark of DOS.
pub(super) fn is_padding(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}' | '\u{1a}')
}

pub(super) struct Rows<'a> {
    text: &'a str,
    separator: u8,
    at: usize,
    line: usize,
}

impl<'a> Rows<'a> {
    pub(super) fn new(text: &'a str, separator: u8) -> Self {
        // The mark belongs to the file, and must outlive its first line.
        let at = if text.starts_with('\u{feff}') { '\u{feff}'.len_utf8() } else { 0 };
        Self { text, separator, at, line: 1 }
    }

    fn find(&self, from: usize, is_it: impl Fn(u8) -> bool) -> usize {
        let rest = &self.text.as_bytes()[from..];
        from + rest.iter().position(|&byte| is_it(byte)).unwrap_or(rest.len())
    }

    fn line_end(&self, from: usize) -> usize {
        self.find(from, |byte| matches!(byte, b'\n' | b'\r'))
    }

    fn field_end(&self, from: usize) -> usize {
        self.find(from, |byte| byte == self.separator || matches!(byte, b'\n' | b'\r'))
    }

    fn row(&self) -> Row<'a> {
        let mut row = Row {
            line: self.line,
            span: self.at..self.at,
            fields: Vec::with_capacity(8),
            syntax_error: None,
        };
        let mut start = self.at;
        loop {
            let plain_end = self.field_end(start);
            let padded = &self.text[start..plain_end];
            let first = plain_end - padded.trim_start_matches(is_padding).len();
            let text = padded.trim_matches(is_padding);
            let (field, end) = self.quoted(first).unwrap_or_else(|| {
                // Between pipes a quotation mark is ordinary text, and need not be closed.
                if self.separator != b'|'
                    && text.starts_with('"')
                    && text.matches('"').count() % 2 == 1
                {
                    row.syntax_error = Some("a quotation mark is not closed");
                }
                (Field { text: text.into(), span: first..first + text.len() }, plain_end)
            });
            row.fields.push(field);
            (row.span.end, start) = (end, end + 1);
            if self.text.as_bytes().get(end) != Some(&self.separator) {
                return row;
            }
            if row.fields.len() == MAX_FIELDS {
                (row.span.end, row.syntax_error) =
                    (self.line_end(end), Some("there are more fields than the limit of 16,384"));
                return row;
            }
        }
    }

    /// The field in quotes that begins at `open`, and where its separator is.
    fn quoted(&self, open: usize) -> Option<(Field<'a>, usize)> {
        let bytes = self.text.as_bytes();
        bytes.get(open).filter(|&&byte| byte == b'"')?;
        let mut close = self.find(open + 1, |byte| byte == b'"');
        while bytes.get(close + 1) == Some(&b'"') {
            close = self.find(close + 2, |byte| byte == b'"');
        }
        bytes.get(close)?;
        let (inside, end) = (&self.text[open + 1..close], self.field_end(close + 1));
        // Two stray marks must not swallow the cards between them.
        let holds_a_card = |line: &str| {
            line.split(char::from(self.separator)).filter(|f| looks_numeric(f.trim())).count() >= 4
        };
        let swallows =
            inside.contains(['\n', '\r']) && inside.split(['\n', '\r']).any(holds_a_card);
        if swallows || !self.text[close + 1..end].chars().all(is_padding) {
            return None;
        }
        let text = inside.trim_matches(is_padding);
        let text = if text.contains('"') { text.replace("\"\"", "\"").into() } else { text.into() };
        Some((Field { text, span: open..close + 1 }, end))
    }
}

impl<'a> Iterator for Rows<'a> {
    type Item = Row<'a>;

    fn next(&mut self) -> Option<Row<'a>> {
        while self.at < self.text.len() {
            let mut end = self.line_end(self.at);
            let first = self.text[self.at..end].chars().find(|&c| !is_padding(c));
            let row = first.filter(|&c| c != '#').map(|_| self.row());
            if let Some(row) = &row {
                end = row.span.end;
                self.line += line_ends(self.text[row.span.clone()].as_bytes());
            }
            (self.at, self.line) = (end + line_end_at(self.text, end).len(), self.line + 1);
            if let Some(row) = row.filter(|row| !row.is_blank()) {
                return Some(row);
            }
        }
        None
    }
}

/// The line end that stands at `at`: empty at the end of the text.
pub(crate) fn line_end_at(text: &str, at: usize) -> &'static str {
    match text.as_bytes()[at..] {
        [b'\r', b'\n', ..] => "\r\n",
        [b'\r', ..] => "\r",
        [b'\n', ..] => "\n",
        _ => "",
    }
}

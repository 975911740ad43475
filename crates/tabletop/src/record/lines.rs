//! Splits a record into lines of JSON, within limits, and tells what kind each is.

use super::error::{Fault, RecordError, explain};
use super::limits;
use crate::text::excerpt;
use serde::{Deserialize, de::IgnoredAny};
use std::io::{BufRead, ErrorKind};

const MAX_LINE_BYTES: usize = 64 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Header,
    Move,
    Result,
}

/// A line that holds one JSON object.
#[derive(Debug)]
pub(super) struct Line {
    pub(super) number: u64,
    pub(super) kind: Kind,
    pub(super) text: String,
}

#[derive(Debug)]
pub(super) struct Lines<R> {
    source: R,
    number: u64,
    after_carriage_return: bool,
    /// Bytes read, not counting a line that was cut off.
    pub(super) whole_bytes: u64,
    pub(super) cut_line: Option<u64>,
}

impl<R: BufRead> Lines<R> {
    pub(super) fn new(source: R) -> Self {
        Self { source, number: 0, after_carriage_return: false, whole_bytes: 0, cut_line: None }
    }

    /// The next line that is not blank.
    pub(super) fn next(&mut self) -> Result<Option<Line>, RecordError> {
        loop {
            self.number += 1;
            let number = self.number;
            let at = |fault| RecordError { line: number, fault };
            let mut bytes = Vec::new();
            let ended = self.read_line(&mut bytes).map_err(at)?;
            let length = bytes.len() as u64;
            match classify(bytes) {
                Ok(Some((kind, text))) => return Ok(Some(Line { number, kind, text })),
                Ok(None) if ended => {}
                Ok(None) => return Ok(None),
                Err(BadLine::NotJson(_)) if !ended => {
                    self.whole_bytes -= length;
                    self.cut_line = Some(number);
                    return Ok(None);
                }
                Err(BadLine::NotJson(why)) => return Err(at(Fault::Json(why))),
                Err(BadLine::Refused(fault)) => return Err(at(fault)),
            }
        }
    }

    /// Reads up to LF, CRLF or CR, and says whether there was one.
    fn read_line(&mut self, line: &mut Vec<u8>) -> Result<bool, Fault> {
        loop {
            let buffer = match self.source.fill_buf() {
                Ok([]) => return Ok(false),
                Ok(buffer) => buffer,
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                Err(error) => return Err(Fault::Io(error)),
            };
            let start = usize::from(self.after_carriage_return && buffer[0] == b'\n');
            let end = (start..buffer.len()).find(|&at| matches!(buffer[at], b'\n' | b'\r'));
            let text = &buffer[start..end.unwrap_or(buffer.len())];
            if line.len() + text.len() > MAX_LINE_BYTES {
                return Err(Fault::TooLong);
            }
            line.extend_from_slice(text);
            self.after_carriage_return = end.is_some_and(|at| buffer[at] == b'\r');
            let used = end.map_or(buffer.len(), |at| at + 1);
            self.source.consume(used);
            self.whole_bytes += used as u64;
            if end.is_some() {
                return Ok(true);
            }
        }
    }
}

enum BadLine {
    /// As the last line, with no line end, this is taken to have been cut short by a crash.
    NotJson(String),
    /// This is an error wherever it stands.
    Refused(Fault),
}

/// The keys that tell the kinds of line apart.
#[derive(Deserialize)]
struct KindKeys {
    format: Option<IgnoredAny>,
    game: Option<IgnoredAny>,
    result: Option<IgnoredAny>,
}

const NOT_AN_OBJECT: &str = "each line must be an object in braces";

/// `None` for a blank line.
fn classify(mut bytes: Vec<u8>) -> Result<Option<(Kind, String)>, BadLine> {
    // Records joined end to end may have a byte-order mark on any line.
    let marks = bytes.chunks(3).take_while(|&start| start == "\u{feff}".as_bytes()).count();
    bytes.drain(..3 * marks);
    let overlong = limits::check(&bytes).map_err(BadLine::Refused)?;
    let text =
        String::from_utf8(bytes).map_err(|_| BadLine::NotJson("it is not UTF-8 text".into()))?;
    if text.trim().is_empty() {
        return Ok(None);
    }
    check_syntax(text.trim()).map_err(BadLine::NotJson)?;

    // The line may be 64 MiB, so it is trimmed in place.
    let mut text = limits::remove_ranges(text, &overlong);
    text.truncate(text.trim_end().len());
    text.drain(..text.len() - text.trim_start().len());
    let refused = |why| BadLine::Refused(Fault::Json(why));
    if !text.starts_with('{') {
        return Err(refused(NOT_AN_OBJECT.into()));
    }
    let kind = match serde_json::from_str(&text).map_err(|error| refused(explain(&error)))? {
        KindKeys { format: Some(_), .. } | KindKeys { game: Some(_), .. } => Kind::Header,
        KindKeys { result: Some(_), .. } => Kind::Result,
        KindKeys { .. } => Kind::Move,
    };
    Ok(Some((kind, text)))
}

/// Checks that the line is one JSON value, and names the usual reasons why it is not.
fn check_syntax(line: &str) -> Result<(), String> {
    let mut json = serde_json::Deserializer::from_str(line);
    match IgnoredAny::deserialize(&mut json) {
        Ok(_) if json.end().is_ok() => Ok(()),
        _ if !line.starts_with('{') => Err(NOT_AN_OBJECT.into()),
        Ok(_) => Err("more follows the object, but each object goes on a line of its own".into()),
        Err(error) if error.is_eof() => Err("the object does not end on this line, \
             but each object goes on one line, as `jq -c .` writes it"
            .into()),
        Err(error) => {
            let near = &line[line.floor_char_boundary(error.column().saturating_sub(12))..];
            Err(format!("{}, near `{}`", explain(&error), excerpt(near, 24)))
        }
    }
}

//! Splits a record into lines of JSON, within limits, and tells what kind each is.

use super::error::{Fault, RecordError, explain};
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

/// A line that holds one JSON value.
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
            match classify(&bytes) {
                Ok(Some((kind, start))) => {
                    // A line may be 64 MB, so it is not copied.
                    bytes.drain(..start);
                    let mut text = String::from_utf8(bytes).expect("it has been checked");
                    text.truncate(text.trim_end().len());
                    return Ok(Some(Line { number, kind, text }));
                }
                Ok(None) if ended => {}
                Ok(None) => return Ok(None),
                Err(BadLine::NotJson(_)) if !ended && could_be_cut(&bytes) => {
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

/// The line's kind, and where its JSON starts. `None` for a blank line.
fn classify(bytes: &[u8]) -> Result<Option<(Kind, usize)>, BadLine> {
    let text =
        str::from_utf8(bytes).map_err(|_| BadLine::NotJson("it is not UTF-8 text".into()))?;
    // Records joined end to end may have a byte-order mark on any line.
    let text = text.trim_start_matches('\u{feff}').trim_start();
    let (start, text) = (bytes.len() - text.len(), text.trim_end());
    if text.is_empty() {
        return Ok(None);
    }
    check_syntax(text).map_err(BadLine::NotJson)?;
    if !text.starts_with('{') {
        return Ok(Some((Kind::Move, start)));
    }
    let refused = |error| BadLine::Refused(Fault::Json(explain(&error)));
    let kind = match serde_json::from_str(text).map_err(refused)? {
        KindKeys { format: Some(_), .. } | KindKeys { game: Some(_), .. } => Kind::Header,
        KindKeys { result: Some(_), .. } => Kind::Result,
        KindKeys { .. } => Kind::Move,
    };
    Ok(Some((kind, start)))
}

/// Checks that the line is one JSON value, and names the usual reasons why it is not.
fn check_syntax(line: &str) -> Result<(), String> {
    let mut json = serde_json::Deserializer::from_str(line);
    match IgnoredAny::deserialize(&mut json) {
        Ok(_) if json.end().is_ok() => Ok(()),
        _ if !line.starts_with('{') => {
            Err("each line must be JSON, such as an object in braces".into())
        }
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

/// Whether a crash could have left this of one object. A power cut may add zeros to it.
fn could_be_cut(line: &[u8]) -> bool {
    let written = line.split(|&byte| byte == 0).next().unwrap_or_default();
    let written = String::from_utf8_lossy(written);
    let parsed = serde_json::from_str::<IgnoredAny>(written.trim_start_matches('\u{feff}'));
    parsed.map_or_else(|error| error.is_eof(), |_| true)
}

//! Splits a record into lines of JSON, within limits, and tells what kind each is.

use super::{Fault, RecordError, error::explain};
use serde::{Deserialize, de::IgnoredAny};
use std::io::{BufRead, ErrorKind};

const MAX_LINE_BYTES: usize = 64 << 20;
const MAX_DEPTH: u32 = 64;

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
                Err(Flaw::Broken(_)) if !ended => {
                    self.whole_bytes -= length;
                    self.cut_line = Some(number);
                    return Ok(None);
                }
                Err(Flaw::Broken(why)) => return Err(at(Fault::Json(why))),
                Err(Flaw::Refused(fault)) => return Err(at(fault)),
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

enum Flaw {
    /// Not JSON, as when a crash cut it short.
    Broken(String),
    /// Wrong wherever it stands.
    Refused(Fault),
}

/// The keys that tell the kinds of line apart.
#[derive(Deserialize)]
struct Marks {
    format: Option<IgnoredAny>,
    game: Option<IgnoredAny>,
    result: Option<IgnoredAny>,
}

/// `None` for a blank line.
fn classify(bytes: Vec<u8>) -> Result<Option<(Kind, String)>, Flaw> {
    if too_deep(&bytes) {
        return Err(Flaw::Refused(Fault::TooDeep));
    }
    let text = String::from_utf8(bytes).map_err(|_| Flaw::Broken("it is not UTF-8 text".into()))?;
    // Records joined end to end may have a byte-order mark on any line.
    let text = text.trim_start_matches('\u{feff}').trim();
    if text.is_empty() {
        return Ok(None);
    }
    serde_json::from_str::<IgnoredAny>(text).map_err(|error| Flaw::Broken(explain(&error)))?;
    let refused = |why| Flaw::Refused(Fault::Json(why));
    if !text.starts_with('{') {
        return Err(refused("each line must be an object in braces".into()));
    }
    let kind = match serde_json::from_str(text).map_err(|error| refused(explain(&error)))? {
        Marks { format: Some(_), .. } | Marks { game: Some(_), .. } => Kind::Header,
        Marks { result: Some(_), .. } => Kind::Result,
        Marks { .. } => Kind::Move,
    };
    Ok(Some((kind, text.into())))
}

/// serde_json sets no limit on the depth of a value that it skips.
fn too_deep(json: &[u8]) -> bool {
    let (mut depth, mut in_string, mut escaped) = (0u32, false, false);
    json.iter().any(|&byte| {
        match byte {
            _ if escaped => escaped = false,
            b'\\' if in_string => escaped = true,
            b'"' => in_string = !in_string,
            b'[' | b'{' if !in_string => depth += 1,
            b']' | b'}' if !in_string => depth = depth.saturating_sub(1),
            _ => {}
        }
        depth > MAX_DEPTH
    })
}

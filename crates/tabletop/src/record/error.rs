//! What can be wrong with a record.

use crate::{Outcome, text::excerpt};
use std::error::Error;
use std::io;

/// The newest format, which is the one that is written.
pub const FORMAT: u64 = 1;

/// A fault, and the line that has it.
#[derive(Debug, thiserror::Error)]
#[error("line {line}: {fault}")]
pub struct RecordError {
    /// Counted from 1.
    pub line: u64,
    /// What is wrong.
    pub fault: Fault,
}

/// What is wrong with a line of a record. Any text from the record is safe to print.
#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error("cannot read: {0}")]
    Io(io::Error),
    #[error("the record is empty: it has no complete header")]
    Empty,
    #[error("the line is longer than the limit of 64 MiB")]
    TooLong,

    #[error("bad JSON: {0}")]
    Json(String),
    #[error("bad header: {0}")]
    Header(String),
    #[error("the record is in format {0}, newer than this release's format {FORMAT}")]
    NewerFormat(u64),
    #[error("this is a record of the game \"{found}\", not \"{expected}\"")]
    OtherGame {
        found: String,
        /// The name of the game being read.
        expected: &'static str,
    },
    #[error("expected {expected}: {why}")]
    Unexpected {
        /// What had to come.
        expected: String,
        why: String,
    },
    /// The engine refused the move. The error is the game's `Illegal`.
    #[error("illegal move: {0}")]
    Illegal(Box<dyn Error + Send + Sync>),
    #[error("wrong result: the record says {}, but {}", describe(Some(*.recorded)), describe(*.actual))]
    WrongResult {
        recorded: Outcome,
        /// What the moves give: `None` if the game is not over.
        actual: Option<Outcome>,
    },
}

fn describe(outcome: Option<Outcome>) -> String {
    match outcome {
        Some(Outcome { winner: Some(seat) }) => format!("{seat} won"),
        Some(Outcome { winner: None }) => "it was a draw".into(),
        None => "the game is not over".into(),
    }
}

/// serde_json's message, less its line number: it sees one line at a time, so that is always 1.
pub(super) fn explain(error: &serde_json::Error) -> String {
    explain_at(error, None)
}

/// Like [`explain`], and names the key whose value is wrong, such as `rules.goal`.
pub(super) fn explain_at(error: &serde_json::Error, key: Option<&str>) -> String {
    let message = error.to_string();
    let key = key.map(|key| format!(", at the key \"{}\"", excerpt(key, 60))).unwrap_or_default();
    let place = format!(" at line {} column {}", error.line(), error.column());
    match message.strip_suffix(&place) {
        Some(cause) => format!("{}{key} (column {})", excerpt(cause, 200), error.column()),
        None => excerpt(&message, 200) + &key,
    }
}

//! What can be wrong with a record.

use super::FORMAT;
use crate::{Outcome, text::excerpt};
use std::error::Error;
use std::io;

/// A fault, and the line that has it.
#[derive(Debug, thiserror::Error)]
#[error("line {line}: {fault}")]
#[non_exhaustive]
pub struct RecordError {
    /// Counted from 1.
    pub line: u64,
    /// What is wrong.
    pub fault: Fault,
}

/// What is wrong with a line of a record. Any text from the record is safe to print.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// The reader failed.
    #[error("cannot read: {0}")]
    Io(io::Error),
    /// There is no game at all.
    #[error("the record is empty: it has no complete header")]
    Empty,
    /// The line is over 64 MiB.
    #[error("the line is longer than the limit of 64 MiB")]
    TooLong,
    /// Never given: only the length of a line is limited.
    #[error("the line is nested deeper than the limit of 64")]
    TooDeep,
    /// Never given: only the length of a line is limited.
    #[error("the line has more values than the limit of 250,000")]
    TooManyValues,
    /// The line is not JSON.
    #[error("bad JSON: {0}")]
    Json(String),
    /// The header is missing, or lacks something, or has a bad value.
    #[error("bad header: {0}")]
    Header(String),
    /// A later release wrote the record.
    #[error("the record is in format {0}, newer than this release's format {FORMAT}")]
    NewerFormat(u64),
    /// The record is of another game.
    #[error("this is a record of the game \"{found}\", not \"{expected}\"")]
    OtherGame {
        /// The name in the header.
        found: String,
        /// The name of the game being read.
        expected: &'static str,
    },
    /// The line is not a move that could come next, or not a result.
    #[error("expected {expected}: {why}")]
    Unexpected {
        /// What had to come.
        expected: String,
        /// How the line differs.
        why: String,
    },
    /// The engine refused the move. The error is the game's `Illegal`.
    #[error("illegal move: {0}")]
    Illegal(Box<dyn Error + Send + Sync>),
    /// The result line disagrees with the moves.
    #[error("wrong result: the record says {}, but {}", describe(Some(*.recorded)), describe(*.actual))]
    WrongResult {
        /// What the line says.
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

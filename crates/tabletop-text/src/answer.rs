//! What every prompt understands.

use std::fmt::Display;
use std::{ops::RangeInclusive, time::Duration};

/// A word that means the same at any prompt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    /// Explain this prompt.
    Help,
    /// Explain the game.
    Rules,
    /// Show the table, as far as the person knows it.
    Board,
    /// Show the game so far, as the person has seen it.
    History,
    /// Show the advisor's move.
    Hint,
    /// Play the advisor's move.
    Auto,
    /// Leave.
    Quit,
}

/// A line that a person typed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Typed<'a> {
    Command(Command),
    /// Anything else, without the spaces round it.
    Answer(&'a str),
}

impl<'a> Typed<'a> {
    /// A command's case does not matter.
    pub fn parse(line: &'a str) -> Self {
        Self::Command(match &*line.trim().to_ascii_lowercase() {
            "help" => Command::Help,
            "rules" => Command::Rules,
            "board" => Command::Board,
            "history" => Command::History,
            "hint" => Command::Hint,
            "auto" => Command::Auto,
            "quit" => Command::Quit,
            _ => return Self::Answer(line.trim()),
        })
    }
}

/// Why a typed answer is not a legal move, as a sentence for the person. It is safe to print.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct AnswerError(String);

impl AnswerError {
    /// An error that is this whole sentence.
    pub fn new(sentence: impl Into<String>) -> Self {
        Self(sentence.into())
    }

    /// An error that reads `Not allowed: <why>.`
    pub fn not_allowed(why: impl Display) -> Self {
        Self(format!("Not allowed: {why}."))
    }
}

/// Why [`find_name`] found no one name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoMatch {
    /// No name begins so.
    Unknown,
    /// The names at these two positions both do.
    Ambiguous([usize; 2]),
}

/// The position of the name that is `typed`, or else of the only one that begins with it. Fold
/// the case of both first.
///
/// It fails if no name fits, or several do.
pub fn find_name(typed: &str, names: &[impl AsRef<str>]) -> Result<usize, NoMatch> {
    if let Some(at) = names.iter().position(|name| name.as_ref() == typed) {
        return Ok(at);
    }
    let mut begun =
        (0..names.len()).filter(|&at| !typed.is_empty() && names[at].as_ref().starts_with(typed));
    match (begun.next(), begun.next()) {
        (Some(at), None) => Ok(at),
        (Some(first), Some(second)) => Err(NoMatch::Ambiguous([first, second])),
        (None, _) => Err(NoMatch::Unknown),
    }
}

/// Reads a length of time that is typed in seconds, as for a flag.
///
/// The error is a message for the user, if `text` is not a number in the `allowed` range.
pub fn seconds(text: &str, allowed: RangeInclusive<f64>) -> Result<Duration, String> {
    let within = text.parse().ok().filter(|seconds| allowed.contains(seconds));
    within.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok()).ok_or_else(|| {
        format!("give a number of seconds from {} to {}", allowed.start(), allowed.end())
    })
}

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
    /// Show the advisor's move.
    Hint,
    /// Play the advisor's move.
    Auto,
    /// Leave.
    Quit,
}

impl Command {
    /// The command that `line` is, ignoring case and spaces round it.
    pub fn parse(line: &str) -> Option<Self> {
        let words = [
            ("help", Self::Help),
            ("rules", Self::Rules),
            ("hint", Self::Hint),
            ("auto", Self::Auto),
            ("quit", Self::Quit),
        ];
        let typed = |(word, _): &(&str, Self)| word.eq_ignore_ascii_case(line.trim());
        words.into_iter().find(typed).map(|(_, command)| command)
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

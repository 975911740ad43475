//! What can go wrong.

use std::fmt::Display;
use tabletop::text::excerpt;

/// A refusal. Nothing has changed.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// An argument has a value that cannot be used.
    #[error("{0}")]
    Value(String),
    /// A move or an action is not allowed now.
    #[error("{0}")]
    Illegal(String),
}

/// A result whose error is an [`Error`].
pub type Result<T> = std::result::Result<T, Error>;

/// Messages quote what the user gave, which may be of any length.
const LONGEST_MESSAGE: usize = 400;

impl Error {
    pub(crate) fn value(why: impl Display) -> Self {
        Self::Value(excerpt(&why.to_string(), LONGEST_MESSAGE))
    }

    pub(crate) fn illegal(why: impl Display) -> Self {
        Self::Illegal(excerpt(&why.to_string(), LONGEST_MESSAGE))
    }
}

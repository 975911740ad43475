//! Why a table did not carry a request out.

use std::fmt::{self, Display};

pub type Result<T, E = TableError> = std::result::Result<T, E>;

#[derive(Clone, Debug)]
pub struct TableError {
    pub kind: ErrorKind,
    /// Safe to show to whoever asked.
    pub why: String,
    /// The field of a form that is at fault.
    pub field: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorKind {
    /// The request cannot be read.
    Malformed,
    TooLarge,
    /// The request was understood, but what it asks for is not allowed.
    Invalid,
    /// The request does not fit the table as it now is.
    Conflict,
    Forbidden,
    NotFound,
    /// What is stored cannot be played.
    Damaged,
}

impl ErrorKind {
    pub fn because(self, why: impl Display) -> TableError {
        TableError { kind: self, why: why.to_string(), field: None }
    }
}

impl TableError {
    #[must_use]
    pub fn at(self, field: &str) -> Self {
        Self { field: Some(field.into()), ..self }
    }
}

pub fn invalid(why: impl Display) -> TableError {
    ErrorKind::Invalid.because(why)
}

pub fn conflict(why: impl Display) -> TableError {
    ErrorKind::Conflict.because(why)
}

/// The `cause` goes to a log, so it must hold no secret.
pub fn damaged(cause: impl Display) -> TableError {
    ErrorKind::Damaged.because(format_args!("this table is damaged: {cause}"))
}

impl Display for TableError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.why)
    }
}

impl std::error::Error for TableError {}

//! Why a request was not carried out.

use std::fmt::Display;

pub type Result<T, E = RequestError> = std::result::Result<T, E>;

#[derive(Clone, Debug, thiserror::Error)]
#[error("{why}")]
pub struct RequestError {
    pub kind: ErrorKind,
    /// Safe to show to whoever asked.
    pub why: String,
    /// The field of a form that is at fault.
    pub field: Option<String>,
}

/// Each has the number of its HTTP status.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorKind {
    /// The request cannot be read.
    Malformed = 400,
    Unauthorized = 401,
    Forbidden = 403,
    NotFound = 404,
    TimedOut = 408,
    /// The request does not fit the table as it now is.
    Conflict = 409,
    TooLarge = 413,
    /// The request was understood, but what it asks for is not allowed.
    Invalid = 422,
    TooMany = 429,
    /// What is stored cannot be played, or there is a bug.
    Broken = 500,
    Unavailable = 503,
}

impl ErrorKind {
    pub fn because(self, why: impl Display) -> RequestError {
        RequestError { kind: self, why: why.to_string(), field: None }
    }
}

impl RequestError {
    #[must_use]
    pub fn at(self, field: &str) -> Self {
        Self { field: Some(field.into()), ..self }
    }
}

pub fn invalid(why: impl Display) -> RequestError {
    ErrorKind::Invalid.because(why)
}

pub fn conflict(why: impl Display) -> RequestError {
    ErrorKind::Conflict.because(why)
}

pub fn forbidden(why: impl Display) -> RequestError {
    ErrorKind::Forbidden.because(why)
}

pub fn not_found(why: impl Display) -> RequestError {
    ErrorKind::NotFound.because(why)
}

pub fn too_many(why: impl Display) -> RequestError {
    ErrorKind::TooMany.because(why)
}

/// For a job that has panicked.
pub fn bug() -> RequestError {
    ErrorKind::Broken.because("the server has a bug, and could not do this")
}

/// The `cause` goes to a log, so it must hold no secret.
pub fn damaged(cause: impl Display) -> RequestError {
    ErrorKind::Broken.because(format_args!("this table is damaged: {cause}"))
}

/// The body depends on what the client accepts, so the server adds it on the way out.
#[cfg(feature = "axum")]
impl axum::response::IntoResponse for RequestError {
    fn into_response(self) -> axum::response::Response {
        let status = axum::http::StatusCode::from_u16(self.kind as u16).expect("each is a status");
        (status, axum::Extension(self)).into_response()
    }
}

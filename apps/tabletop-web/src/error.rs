//! Why a request was not carried out.

use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use std::fmt::Display;
use tabletop_pages::error::{ErrorKind, TableError};

/// A status, and a reason that is safe to show to whoever asked.
#[derive(Clone, Debug)]
pub(crate) struct HttpError {
    pub(crate) status: StatusCode,
    pub(crate) why: String,
    /// The field of a form that is at fault.
    pub(crate) field: Option<String>,
}

pub(crate) type Result<T, E = HttpError> = std::result::Result<T, E>;

impl HttpError {
    pub(crate) fn new(status: StatusCode, why: impl Display) -> Self {
        Self { status, why: why.to_string(), field: None }
    }

    /// For a job that has panicked.
    pub(crate) fn bug() -> Self {
        Self::new(StatusCode::INTERNAL_SERVER_ERROR, "the server has a bug, and could not do this")
    }

    pub(crate) fn forbidden(why: impl Display) -> Self {
        Self::new(StatusCode::FORBIDDEN, why)
    }

    pub(crate) fn not_found(why: impl Display) -> Self {
        Self::new(StatusCode::NOT_FOUND, why)
    }

    pub(crate) fn too_many(why: impl Display) -> Self {
        Self::new(StatusCode::TOO_MANY_REQUESTS, why)
    }
}

impl From<TableError> for HttpError {
    fn from(error: TableError) -> Self {
        let status = match error.kind {
            ErrorKind::Malformed => StatusCode::BAD_REQUEST,
            ErrorKind::TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            ErrorKind::Invalid => StatusCode::UNPROCESSABLE_ENTITY,
            ErrorKind::Conflict => StatusCode::CONFLICT,
            ErrorKind::Forbidden => StatusCode::FORBIDDEN,
            ErrorKind::NotFound => StatusCode::NOT_FOUND,
            ErrorKind::Damaged => StatusCode::INTERNAL_SERVER_ERROR,
        };
        Self { status, why: error.why, field: error.field }
    }
}

/// The body depends on what the client accepts, so it is added on the way out.
impl IntoResponse for HttpError {
    fn into_response(self) -> Response {
        (self.status, axum::Extension(self)).into_response()
    }
}

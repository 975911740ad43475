//! Why a request was not carried out.

use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use std::fmt::Display;

/// A status, and a reason that is safe to show to whoever asked.
#[derive(Clone, Debug)]
pub(crate) struct Refusal {
    pub(crate) status: StatusCode,
    pub(crate) why: String,
}

pub(crate) type Result<T, E = Refusal> = std::result::Result<T, E>;

impl Refusal {
    pub(crate) fn new(status: StatusCode, why: impl Display) -> Self {
        Self { status, why: why.to_string() }
    }

    /// The request was understood, but what it asks for is not allowed.
    pub(crate) fn invalid(why: impl Display) -> Self {
        Self::new(StatusCode::UNPROCESSABLE_ENTITY, why)
    }

    /// The request does not fit the table as it now is.
    pub(crate) fn conflict(why: impl Display) -> Self {
        Self::new(StatusCode::CONFLICT, why)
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

    /// The `cause` may quote a table's secrets, so it goes only to the server's log.
    pub(crate) fn damaged(code: impl Display, cause: impl Display) -> Self {
        log(format_args!("table {code} is damaged: {cause}"));
        let why = "this table is damaged, and cannot be opened; the server's log has the cause";
        Self::new(StatusCode::INTERNAL_SERVER_ERROR, why)
    }
}

/// The body depends on what the client accepts, so it is added on the way out.
impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.status, axum::Extension(self)).into_response()
    }
}

/// Writes a line on standard error. Unlike `eprintln!`, it does not panic if the disk is full.
pub(crate) fn log(line: impl Display) {
    let line = tabletop::text::excerpt(&line.to_string(), 1_000);
    _ = std::io::Write::write_all(
        &mut std::io::stderr(),
        format!("tabletop-web: {line}\n").as_bytes(),
    );
}

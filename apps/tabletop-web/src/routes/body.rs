//! Reading a request's body, within the limits.

use crate::error::{HttpError, Result};
use crate::limits::SENDING_TIME;
use axum::body::{Bytes, HttpBody};
use axum::extract::{DefaultBodyLimit, FromRequest, Multipart, Request};
use axum::http::{StatusCode, header::CONTENT_TYPE};
use http_body_util::BodyExt;
use tabletop_pages::fields::{Fields, too_large};
use tabletop_pages::limits::{BODY_BYTES, DECK_BYTES};

pub(super) struct Body(pub(super) Fields);

impl<S: Send + Sync> FromRequest<S> for Body {
    type Rejection = HttpError;

    async fn from_request(mut request: Request, _: &S) -> Result<Self> {
        let limit =
            if request.uri().path() == "/tables" { DECK_BYTES + BODY_BYTES } else { BODY_BYTES };
        if request.body().size_hint().lower() > limit as u64 {
            tokio::spawn(tokio::time::timeout(SENDING_TIME, discard(request.into_body())));
            return Err(too_large().into());
        }
        // A body that does not give its length is stopped as it is read.
        DefaultBodyLimit::max(limit).apply(&mut request);
        let slow =
            |_| HttpError::new(StatusCode::REQUEST_TIMEOUT, "the request took too long to send");
        tokio::time::timeout(SENDING_TIME, read(request)).await.map_err(slow)?.map(Self)
    }
}

async fn read(request: Request) -> Result<Fields> {
    let media =
        request.headers().get(CONTENT_TYPE).and_then(|media| media.to_str().ok()).unwrap_or("");
    if !media.starts_with("multipart/form-data") {
        let says_json = media.starts_with("application/json");
        let body =
            Bytes::from_request(request, &()).await.map_err(|why| unreadable(why.status()))?;
        return Ok(Fields::from_body(&body, says_json)?);
    }
    let mut parts =
        Multipart::from_request(request, &()).await.map_err(|why| unreadable(why.status()))?;
    let mut fields = Vec::new();
    while let Some(part) = parts.next_field().await.map_err(|why| unreadable(why.status()))? {
        let name = part.name().unwrap_or("").to_owned();
        let is_a_file = part.file_name().is_some_and(|name| !name.is_empty());
        let content = part.bytes().await.map_err(|why| unreadable(why.status()))?;
        // A form sends an empty part when no file was chosen, which is not an empty file.
        if is_a_file || !content.is_empty() {
            fields.push((name, content.into()));
        }
    }
    Ok(Fields::Form(fields))
}

/// A client that is cut off while it is still sending never shows the refusal.
async fn discard(mut body: axum::body::Body) {
    while let Some(Ok(_)) = body.frame().await {}
}

fn unreadable(status: StatusCode) -> HttpError {
    match status {
        StatusCode::PAYLOAD_TOO_LARGE => too_large().into(),
        _ => HttpError::new(StatusCode::BAD_REQUEST, "the request's body could not be read"),
    }
}

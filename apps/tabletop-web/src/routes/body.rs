//! Reading a request's body, within the limits.

use super::client::Client;
use crate::error::{HttpError, Result};
use crate::{account::Lease, app::App, limits::PATIENCE};
use axum::body::{Bytes, HttpBody};
use axum::extract::{DefaultBodyLimit, FromRequest, Multipart, Request};
use axum::http::{StatusCode, header::CONTENT_TYPE};
use http_body_util::BodyExt;
use std::sync::Arc;
use tabletop_pages::fields::{Fields, too_large};
use tabletop_pages::limits::{BODY_BYTES, DECK_BYTES};
use tokio::time::timeout;

pub(super) struct Body(pub(super) Fields);

/// A body that may have a deck in it, and the memory that it takes.
pub(super) struct Upload(pub(super) Fields, pub(super) Lease);

impl FromRequest<Arc<App>> for Body {
    type Rejection = HttpError;

    async fn from_request(request: Request, _: &Arc<App>) -> Result<Self> {
        Ok(Self(read_up_to(BODY_BYTES, request).await?.0))
    }
}

impl FromRequest<Arc<App>> for Upload {
    type Rejection = HttpError;

    async fn from_request(request: Request, _: &Arc<App>) -> Result<Self> {
        read_up_to(most_bytes_with(DECK_BYTES), request).await
    }
}

async fn read_up_to(limit: usize, mut request: Request) -> Result<Upload> {
    let account =
        request.extensions().get::<Client>().expect("the guard has added it").account.clone();
    let hint = request.body().size_hint();
    let size = hint.upper().map_or(limit, |size| size as usize);
    let memory = match hint.lower() > limit as u64 {
        true => Err(too_large().into()),
        false => account.memory(3 * size),
    };
    let memory = match memory {
        Ok(memory) => memory,
        Err(refusal) => {
            let discarded = async move { account.light.meter(discard(request.into_body())).await };
            tokio::spawn(timeout(PATIENCE, discarded));
            return Err(refusal);
        }
    };
    // A body that does not give its length is stopped as it is read.
    DefaultBodyLimit::max(limit).apply(&mut request);
    let slow = |_| HttpError::new(StatusCode::REQUEST_TIMEOUT, "the request took too long to send");
    let parse = timeout(PATIENCE, read(request)).await.map_err(slow)??;
    account.lane(size).admit()?;
    Ok(Upload(account.work(size, parse).await?, memory))
}

/// It gives the job that turns what was read into fields.
async fn read(request: Request) -> Result<Box<dyn FnOnce() -> Result<Fields> + Send>> {
    let media =
        request.headers().get(CONTENT_TYPE).and_then(|media| media.to_str().ok()).unwrap_or("");
    if !media.starts_with("multipart/form-data") {
        let says_json = media.starts_with("application/json");
        let body =
            Bytes::from_request(request, &()).await.map_err(|why| unreadable(why.status()))?;
        return Ok(Box::new(move || check_size(Fields::from_body(&body, says_json)?, body.len())));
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
    let size = fields.iter().map(|(name, content)| name.len() + Vec::len(content)).sum();
    Ok(Box::new(move || check_size(Fields::Form(fields), size)))
}

/// Only a deck may make a body large.
fn check_size(fields: Fields, size: usize) -> Result<Fields> {
    if size > BODY_BYTES
        && size > most_bytes_with(fields.file("deck")?.map_or(0, |deck| deck.len()))
    {
        return Err(too_large().into());
    }
    Ok(fields)
}

/// In JSON, a byte of a deck may take six.
fn most_bytes_with(deck_bytes: usize) -> usize {
    BODY_BYTES + 6 * deck_bytes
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

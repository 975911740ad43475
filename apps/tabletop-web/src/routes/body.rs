//! Reading a request's body, within the limits.

use super::client::Client;
use crate::account::{Account, Lease};
use crate::limits::PATIENCE;
use axum::body::{Bytes, HttpBody};
use axum::extract::{DefaultBodyLimit, FromRequest, Multipart, Request};
use axum::http::{StatusCode, header::CONTENT_TYPE};
use futures_util::TryStreamExt;
use http_body_util::BodyExt;
use std::sync::Arc;
use tabletop_pages::error::{ErrorKind, RequestError, Result};
use tabletop_pages::fields::{Fields, too_large};
use tabletop_pages::limits::{BODY_BYTES, DECK_BYTES};
use tokio::time::timeout;

pub(super) struct Body(pub(super) Fields);

/// A body that may have a deck in it, and so take long to parse.
pub(super) struct Upload {
    content: Content,
    _memory: Lease,
}

enum Content {
    Whole { body: Bytes, says_json: bool },
    Parts(Vec<(String, Vec<u8>)>),
}

impl<S: Send + Sync> FromRequest<S> for Body {
    type Rejection = RequestError;

    async fn from_request(request: Request, _: &S) -> Result<Self> {
        Upload::read(request, BODY_BYTES).await?.parse().map(Self)
    }
}

impl<S: Send + Sync> FromRequest<S> for Upload {
    type Rejection = RequestError;

    async fn from_request(request: Request, _: &S) -> Result<Self> {
        Self::read(request, most_bytes_with(DECK_BYTES)).await
    }
}

impl Upload {
    async fn read(mut request: Request, limit: usize) -> Result<Self> {
        let client = request.extensions().get::<Client>().expect("the guard has added it");
        let (account, length) = (Arc::clone(&client.account), request.body().size_hint());
        let memory = match length.lower() > limit as u64 {
            true => Err(too_large()),
            false => account.memory(3 * length.upper().map_or(limit, |length| length as usize)),
        };
        if length.upper().is_none_or(|length| length > BODY_BYTES as u64) {
            request = request.map(|body| paced(body, Arc::clone(&account)));
        }
        match memory {
            Ok(_memory) => {
                // A body that does not give its length is stopped as it is read.
                DefaultBodyLimit::max(limit).apply(&mut request);
                let slow = |_| ErrorKind::TimedOut.because("the request took too long to send");
                Ok(Self {
                    content: timeout(PATIENCE, content(request)).await.map_err(slow)??,
                    _memory,
                })
            }
            Err(refusal) => {
                let discarded =
                    async move { account.light.meter(discard(request.into_body())).await };
                tokio::spawn(timeout(PATIENCE, discarded));
                Err(refusal)
            }
        }
    }

    pub(super) fn size(&self) -> usize {
        match &self.content {
            Content::Whole { body, .. } => body.len(),
            Content::Parts(parts) => parts.iter().map(|(name, part)| name.len() + part.len()).sum(),
        }
    }

    /// Only a deck may make a body large.
    pub(super) fn parse(self) -> Result<Fields> {
        let size = self.size();
        let fields = match self.content {
            Content::Whole { body, says_json } => Fields::from_body(&body, says_json)?,
            Content::Parts(parts) => Fields::Form(parts),
        };
        let deck_bytes =
            if size > BODY_BYTES { fields.file("deck")?.map_or(0, |deck| deck.len()) } else { 0 };
        if size > most_bytes_with(deck_bytes) { Err(too_large()) } else { Ok(fields) }
    }
}

async fn content(request: Request) -> Result<Content> {
    let media =
        request.headers().get(CONTENT_TYPE).and_then(|media| media.to_str().ok()).unwrap_or("");
    if !media.starts_with("multipart/form-data") {
        let says_json = media.starts_with("application/json");
        let body =
            Bytes::from_request(request, &()).await.map_err(|why| unreadable(why.status()))?;
        return Ok(Content::Whole { body, says_json });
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
    Ok(Content::Parts(fields))
}

/// In JSON, a byte of a deck may take six.
fn most_bytes_with(deck_bytes: usize) -> usize {
    BODY_BYTES + 6 * deck_bytes
}

/// Reading many large bodies at full speed would keep other people's requests waiting.
fn paced(body: axum::body::Body, account: Arc<Account>) -> axum::body::Body {
    axum::body::Body::from_stream(body.into_data_stream().and_then(move |bytes| {
        let account = Arc::clone(&account);
        async move {
            account.uploaded_bytes.spend(bytes.len() as f64);
            account.uploaded_bytes.repay().await;
            Ok(bytes)
        }
    }))
}

/// A client that is cut off while it is still sending never shows the refusal.
async fn discard(mut body: axum::body::Body) {
    while let Some(Ok(_)) = body.frame().await {}
}

fn unreadable(status: StatusCode) -> RequestError {
    match status {
        StatusCode::PAYLOAD_TOO_LARGE => too_large(),
        _ => ErrorKind::Malformed.because("the request's body could not be read"),
    }
}

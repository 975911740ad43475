//! A request's body, whether it is JSON, a form or a form with a file.

use crate::limits::{BODY_BYTES, DECK_BYTES, SENDING_TIME};
use crate::refusal::{Refusal, Result};
use axum::body::{Body, Bytes, HttpBody};
use axum::extract::{DefaultBodyLimit, FromRequest, Multipart, Request};
use axum::http::{StatusCode, header::CONTENT_TYPE};
use http_body_util::BodyExt;
use serde_json::{Map, Value};
use std::str::FromStr;

pub(super) enum Fields {
    Json(Map<String, Value>),
    Form(Vec<(String, Vec<u8>)>),
}

impl<S: Send + Sync> FromRequest<S> for Fields {
    type Rejection = Refusal;

    async fn from_request(mut request: Request, _: &S) -> Result<Self> {
        let limit =
            if request.uri().path() == "/tables" { DECK_BYTES + BODY_BYTES } else { BODY_BYTES };
        if request.body().size_hint().lower() > limit as u64 {
            tokio::spawn(tokio::time::timeout(SENDING_TIME, discard(request.into_body())));
            return Err(unreadable(StatusCode::PAYLOAD_TOO_LARGE));
        }
        // A body that does not give its length is stopped as it is read.
        DefaultBodyLimit::max(limit).apply(&mut request);
        let slow =
            |_| Refusal::new(StatusCode::REQUEST_TIMEOUT, "the request took too long to send");
        tokio::time::timeout(SENDING_TIME, Self::read(request)).await.map_err(slow)?
    }
}

impl Fields {
    async fn read(request: Request) -> Result<Self> {
        let media =
            request.headers().get(CONTENT_TYPE).and_then(|media| media.to_str().ok()).unwrap_or("");
        let says_json = media.starts_with("application/json");
        if media.starts_with("multipart/form-data") {
            let mut parts = Multipart::from_request(request, &())
                .await
                .map_err(|why| unreadable(why.status()))?;
            let mut fields = Vec::new();
            while let Some(part) =
                parts.next_field().await.map_err(|why| unreadable(why.status()))?
            {
                let name = part.name().unwrap_or("").to_owned();
                fields.push((
                    name,
                    part.bytes().await.map_err(|why| unreadable(why.status()))?.into(),
                ));
            }
            return Ok(Self::Form(fields));
        }
        let body =
            Bytes::from_request(request, &()).await.map_err(|why| unreadable(why.status()))?;
        let body = body.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&body).trim_ascii();
        // `curl -d` calls everything a form.
        if body.is_empty() || !says_json && !body.starts_with(b"{") {
            return Ok(Self::from_form(body));
        }
        let not_json = |why| {
            Refusal::new(StatusCode::BAD_REQUEST, format!("the body is not a JSON object: {why}"))
        };
        serde_json::from_slice(body).map(Self::Json).map_err(not_json)
    }

    pub(super) fn from_query(query: Option<String>) -> Self {
        Self::from_form(query.unwrap_or_default().as_bytes())
    }

    fn from_form(encoded: &[u8]) -> Self {
        let pairs = form_urlencoded::parse(encoded);
        Self::Form(pairs.map(|(name, value)| (name.into(), value.into_owned().into())).collect())
    }

    /// A field of a JSON body.
    pub(super) fn json(&self, name: &str) -> Option<&Value> {
        match self {
            Self::Json(object) => object.get(name).filter(|value| !value.is_null()),
            Self::Form(_) => None,
        }
    }

    /// Each value of a field that a form repeats, or of a JSON array.
    pub(super) fn list(&self, name: &str) -> Vec<String> {
        let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), String::from);
        match (self, self.json(name)) {
            (Self::Form(fields), _) => {
                let values = fields.iter().filter(|(field, _)| field == name);
                values.map(|(_, value)| String::from_utf8_lossy(value).into()).collect()
            }
            (_, Some(Value::Array(values))) => values.iter().map(text).collect(),
            (_, value) => value.map(text).into_iter().collect(),
        }
    }

    /// A field, or `None` if it is missing or blank. The error says that it must be `kind`.
    pub(super) fn get<T: FromStr>(&self, name: &str, kind: &str) -> Result<Option<T>> {
        let wrong = || Refusal::invalid(format!("\"{name}\" must be {kind}"));
        if self.json(name).is_some_and(|value| value.is_array() || value.is_object()) {
            return Err(wrong());
        }
        let text = self.list(name).pop().filter(|text| !text.trim().is_empty());
        text.map(|text| text.trim().parse().map_err(|_| wrong())).transpose()
    }

    pub(super) fn text(&self, name: &str) -> Result<String> {
        Ok(self.get(name, "text")?.unwrap_or_default())
    }

    pub(super) fn flag(&self, name: &str) -> Result<bool> {
        Ok(self.get(name, "true or false")?.unwrap_or(false))
    }

    /// An uploaded file, or a JSON string in its place. A form sends an empty one for no file.
    pub(super) fn file(&self, name: &str) -> Result<Option<Vec<u8>>> {
        let bytes = match self {
            Self::Form(fields) => {
                fields.iter().find(|(field, _)| field == name).map(|(_, file)| file.clone())
            }
            Self::Json(_) => self.get::<String>(name, "text")?.map(|text| (text + "\n").into()),
        };
        match bytes {
            Some(bytes) if bytes.len() > DECK_BYTES => {
                Err(unreadable(StatusCode::PAYLOAD_TOO_LARGE))
            }
            bytes => Ok(bytes.filter(|bytes| !bytes.is_empty())),
        }
    }
}

/// A client that is cut off while it is still sending never shows the refusal.
async fn discard(mut body: Body) {
    while let Some(Ok(_)) = body.frame().await {}
}

fn unreadable(status: StatusCode) -> Refusal {
    let (deck, other) = (DECK_BYTES >> 10, BODY_BYTES >> 10);
    match status {
        StatusCode::PAYLOAD_TOO_LARGE => Refusal::new(
            status,
            format!("that is too large: a deck may have {deck} KiB, and anything else {other} KiB"),
        ),
        _ => Refusal::new(StatusCode::BAD_REQUEST, "the request's body could not be read"),
    }
}

//! A request's fields, whether they came as JSON, a form or a form with a file.

use crate::error::{ErrorKind, RequestError, Result, invalid};
use crate::limits::{BODY_BYTES, DECK_BYTES};
use serde_json::{Map, Value};
use std::str::FromStr;
use tabletop::Seat;

#[derive(Hash)]
pub enum Fields {
    Json(Map<String, Value>),
    Form(Vec<(String, Vec<u8>)>),
}

impl Fields {
    /// Reads a body that is not multipart.
    pub fn from_body(body: &[u8], says_json: bool) -> Result<Self> {
        let body = body.strip_prefix("\u{feff}".as_bytes()).unwrap_or(body).trim_ascii();
        // `curl -d` calls everything a form.
        if body.is_empty() || !says_json && !body.starts_with(b"{") {
            return Ok(Self::from_form(body));
        }
        let not_json =
            |why| ErrorKind::Malformed.because(format!("the body is not a JSON object: {why}"));
        serde_json::from_slice(body).map(Self::Json).map_err(not_json)
    }

    pub fn from_query(query: Option<String>) -> Self {
        Self::from_form(query.unwrap_or_default().as_bytes())
    }

    fn from_form(encoded: &[u8]) -> Self {
        let pairs = form_urlencoded::parse(encoded).filter(|(_, value)| !value.is_empty());
        Self::Form(pairs.map(|(name, value)| (name.into(), value.into_owned().into())).collect())
    }

    /// A field of a JSON body.
    pub fn json(&self, name: &str) -> Option<&Value> {
        match self {
            Self::Json(object) => object.get(name).filter(|value| !value.is_null()),
            Self::Form(_) => None,
        }
    }

    /// Each value of a field that a form repeats, or of a JSON array.
    pub fn list(&self, name: &str) -> Vec<String> {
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
    pub fn get<T: FromStr>(&self, name: &str, kind: &str) -> Result<Option<T>> {
        let wrong = || invalid(format!("\"{name}\" must be {kind}")).at(name);
        if self.json(name).is_some_and(|value| value.is_array() || value.is_object()) {
            return Err(wrong());
        }
        let text = self.list(name).pop().filter(|text| !text.trim().is_empty());
        text.map(|text| text.trim().parse().map_err(|_| wrong())).transpose()
    }

    pub fn required<T: FromStr>(&self, name: &str, kind: &str) -> Result<T> {
        self.get(name, kind)?.ok_or_else(|| invalid(format!("\"{name}\" is missing")))
    }

    pub fn seat(&self, name: &str) -> Result<Option<Seat>> {
        Ok(self.get(name, "a seat's number")?.map(Seat::new))
    }

    pub fn text(&self, name: &str) -> Result<String> {
        Ok(self.get(name, "text")?.unwrap_or_default())
    }

    pub fn flag(&self, name: &str) -> Result<bool> {
        Ok(self.get(name, "true or false")?.unwrap_or(false))
    }

    /// An uploaded file, or a JSON string in its place.
    pub fn file(&self, name: &str) -> Result<Option<Vec<u8>>> {
        let bytes = match self {
            Self::Form(fields) => {
                fields.iter().find(|(field, _)| field == name).map(|(_, file)| file.clone())
            }
            Self::Json(_) => self.get::<String>(name, "text")?.map(|text| (text + "\n").into()),
        };
        match bytes {
            Some(bytes) if bytes.len() > DECK_BYTES => Err(too_large().at(name)),
            Some(bytes) if bytes.is_empty() => Err(invalid("that file is empty").at(name)),
            bytes => Ok(bytes),
        }
    }
}

pub fn too_large() -> RequestError {
    let (deck, other) = (DECK_BYTES >> 10, BODY_BYTES >> 10);
    ErrorKind::TooLarge.because(format!(
        "that is too large: a deck may have {deck} KiB, and anything else {other} KiB"
    ))
}

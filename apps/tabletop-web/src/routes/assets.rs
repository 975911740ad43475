//! The styles, scripts and pictures, which are in the binary.

use crate::assets::ASSETS;
use crate::refusal::{Refusal, Result};
use axum::extract::{Path, RawQuery};
use axum::http::header::{CACHE_CONTROL, CONTENT_TYPE};
use axum::response::{IntoResponse, Response};

pub(super) async fn get(Path(name): Path<String>, RawQuery(version): RawQuery) -> Result<Response> {
    let asset = ASSETS.iter().find(|asset| asset.name == name);
    let asset = asset.ok_or_else(|| Refusal::not_found("there is no such file"))?;
    // A page names the version, so that a browser can keep the file until the server changes.
    let cache = if version.is_some() { "max-age=31536000, immutable" } else { "no-cache" };
    Ok(([(CONTENT_TYPE, asset.media), (CACHE_CONTROL, cache)], asset.content).into_response())
}

//! The styles, scripts and pictures, which are in the binary.

use crate::app::App;
use crate::error::{HttpError, Result};
use axum::extract::{Path, RawQuery, State};
use axum::http::header::{CACHE_CONTROL, CONTENT_TYPE};
use axum::response::{IntoResponse, Response};
use std::sync::Arc;

pub(super) async fn get(
    State(app): State<Arc<App>>,
    Path(name): Path<String>,
    RawQuery(version): RawQuery,
) -> Result<Response> {
    let (media, content) =
        app.site.assets.get(&name).ok_or_else(|| HttpError::not_found("there is no such file"))?;
    // A page names the version, so that a browser can keep the file until the server changes.
    let cache = if version.is_some() { "max-age=31536000, immutable" } else { "no-cache" };
    Ok(([(CONTENT_TYPE, media), (CACHE_CONTROL, cache)], content.to_owned()).into_response())
}

//! The styles, scripts and pictures, which are in the binary.

use super::client::{Client, leased};
use crate::app::App;
use axum::http::header::{CACHE_CONTROL, CONTENT_TYPE};
use axum::response::{IntoResponse, Response};
use axum::{Extension, extract::State, http::Uri};
use std::sync::Arc;
use tabletop_pages::error::{Result, not_found};

pub(super) async fn get(
    State(app): State<Arc<App>>,
    Extension(client): Extension<Client>,
    uri: Uri,
) -> Result<Response> {
    let (folder, name) = uri.path().rsplit_once('/').unwrap_or_default();
    let (media, content) =
        app.site.assets.get(name).ok_or_else(|| not_found("there is no such file"))?;
    // A page names the version, so that a browser can keep the file until the server changes.
    let has_version = uri.query().is_some() || folder != "/assets";
    let cache = if has_version { "max-age=31536000, immutable" } else { "no-cache" };
    let content = leased(content, client.account.memory(content.len())?);
    Ok(([(CONTENT_TYPE, media), (CACHE_CONTROL, cache)], content).into_response())
}

//! The check that a host's monitor makes.

use super::client::{Client, json_response};
use crate::app::App;
use axum::Extension;
use axum::extract::State;
use axum::http::{StatusCode, header::CACHE_CONTROL};
use axum::response::IntoResponse;
use std::sync::Arc;
use tabletop_pages::error::Result;

/// What a check is charged for its commit, which no move can share.
const PROBE_SECONDS: f64 = 0.01;

pub(super) async fn check(
    State(app): State<Arc<App>>,
    Extension(client): Extension<Client>,
) -> Result<impl IntoResponse> {
    client.account.light.seconds.spend(PROBE_SECONDS);
    app.database.probe().await?;
    Ok(([(CACHE_CONTROL, "no-store")], json_response(StatusCode::OK, r#"{"ok":true}"#)))
}

//! Seeing a table, and playing at it.

use super::client::{html_response, json_response};
use super::{body::Body, visit::Visit};
use crate::error::Result;
use axum::extract::RawQuery;
use axum::http::{StatusCode, Uri};
use axum::response::Response;
use tabletop_pages::request::SeatRequest;

/// A page whose socket cannot connect asks again and again for the part that changes.
pub(super) async fn show(visit: Visit, RawQuery(query): RawQuery) -> Response {
    let (standing, snapshot) = visit.look();
    if visit.client.wants_json {
        return json_response(StatusCode::OK, snapshot.json(standing));
    }
    let visitor = visit.client.visitor(standing);
    match query.as_deref() {
        Some("poll") => html_response(snapshot.live_part(&visitor)),
        _ => html_response(snapshot.page(&visitor)),
    }
}

/// Does what the end of the path names.
pub(super) async fn act(visit: Visit, uri: Uri, Body(fields): Body) -> Result<Response> {
    visit.seated()?;
    let action = uri.path().rsplit('/').next().unwrap_or("");
    visit.ask(SeatRequest::read(action, &fields)?).await?;
    match action == "hint" && visit.client.wants_json {
        true => Ok(show(visit, RawQuery(None)).await),
        false => Ok(visit.client.done(visit.code)),
    }
}

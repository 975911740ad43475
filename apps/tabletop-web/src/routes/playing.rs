//! Seeing a table, and playing at it.

use super::client::{html_response, json_response};
use super::{body::Body, visit::Visit};
use crate::error::Result;
use axum::http::{StatusCode, Uri};
use axum::response::Response;
use tabletop_pages::request::Request;

pub(super) async fn show(visit: Visit) -> Response {
    let snapshot = visit.table.feeds.latest(visit.seat);
    match visit.client.wants_json {
        true => json_response(StatusCode::OK, snapshot.json()),
        false => html_response(snapshot.page(&visit.client.links)),
    }
}

/// Does what the end of the path names.
pub(super) async fn act(visit: Visit, uri: Uri, Body(fields): Body) -> Result<Response> {
    let action = uri.path().rsplit('/').next().unwrap_or("");
    visit.table.change(Request::read(action, visit.seated()?, &fields)?).await?;
    Ok(visit.client.done(visit.code))
}

pub(super) async fn hint(visit: Visit, _: Body) -> Result<Response> {
    visit.table.change(Request::Hint { seat: visit.seated()? }).await?;
    Ok(if visit.client.wants_json { show(visit).await } else { visit.client.done(visit.code) })
}

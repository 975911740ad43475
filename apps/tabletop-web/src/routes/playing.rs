//! Seeing a table, and playing at it.

use super::{body::Body, visit::Visit};
use axum::extract::RawQuery;
use axum::http::Uri;
use axum::response::Response;
use tabletop_pages::error::Result;
use tabletop_pages::request::SeatRequest;

/// A page whose socket cannot connect asks again and again for the part that changes.
pub(super) async fn show(visit: Visit, RawQuery(query): RawQuery) -> Result<Response> {
    let (membership, snapshot) = visit.look();
    let (visitor, is_json) = (visit.client.visitor(membership), visit.client.wants_json);
    let drawn = visit.draw(move || match query.as_deref() {
        _ if is_json => snapshot.json(membership),
        Some("poll") => snapshot.live_part(&visitor).into_string(),
        _ => snapshot.page(&visitor).into_string(),
    });
    visit.client.large_reply(drawn.await?, is_json)
}

/// Does what the end of the path names.
pub(super) async fn act(visit: Visit, uri: Uri, Body(fields): Body) -> Result<Response> {
    visit.seated()?;
    let action = uri.path().rsplit('/').next().unwrap_or("");
    visit.ask(SeatRequest::read(action, &fields)?).await?;
    match action == "hint" && visit.client.wants_json {
        true => show(visit, RawQuery(None)).await,
        false => Ok(visit.client.done(visit.code)),
    }
}

//! Seeing a table, and playing at it.

use super::{body::Body, visit::Visit};
use axum::extract::RawQuery;
use axum::http::Uri;
use axum::response::Response;
use tabletop_pages::request::{Request, SeatRequest};
use tabletop_pages::{error::Result, room::Membership};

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
    // Those with no claim to a seat are kept out of the table's queue.
    if !matches!(visit.look().0, Membership::Displaced(_)) {
        visit.seated()?;
    }
    let request = SeatRequest::read(uri.path().rsplit('/').next().unwrap_or(""), &fields)?;
    let is_a_hint = matches!(request, SeatRequest::Hint);
    let name = if let SeatRequest::Rename(name) = &request { name.clone() } else { None };
    visit.change(visit.credentials.clone(), Request::Seated(request)).await?;
    match name {
        _ if is_a_hint && visit.client.wants_json => show(visit, RawQuery(None)).await,
        Some(name) => Ok(visit.client.keep_name(Some(&name), visit.client.done(visit.code))),
        None => Ok(visit.client.done(visit.code)),
    }
}

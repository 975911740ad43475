//! Taking a seat, and moving one to another device.

use super::visit::{Visit, not_your_seat};
use super::{body::Body, client::html_response};
use crate::{error::Result, table::Table, token::Token};
use axum::http::StatusCode;
use axum::response::Response;
use serde_json::json;
use tabletop::Seat;
use tabletop_pages::{html, meta::clean_name, request::Request};

pub(super) async fn sit(visit: Visit, Body(fields): Body) -> Result<Response> {
    let Visit { client, code, table, seat } = visit;
    // A second tap on the button must not take a second seat.
    if seat.is_some() && !client.wants_json {
        return Ok(client.done(code));
    }
    let (seat, token) = take_seat(&table, clean_name(&fields.text("name")?)?).await?;
    let seated =
        client.reply(code, StatusCode::CREATED, json!({"seat": seat, "token": token.reveal()}));
    Ok(client.remember(code, &token, seated))
}

pub(super) async fn take_seat(table: &Table, name: Option<String>) -> Result<(Seat, Token)> {
    let token = Token::random();
    table.change(Request::Sit { name, token: token.hash() }).await?;
    Ok((table.feeds.seat_of(&token.hash()).ok_or_else(not_your_seat)?, token))
}

pub(super) async fn private_link(visit: Visit) -> Result<Response> {
    visit.seated()?;
    let token = visit.client.token(visit.code).ok_or_else(not_your_seat)?;
    Ok(html_response(html::private_link(&visit.client.links, visit.code, token.reveal())))
}

pub(super) async fn claim_form(visit: Visit) -> Response {
    html_response(html::claim_seat(&visit.client.links, visit.code))
}

pub(super) async fn claim(visit: Visit, Body(fields): Body) -> Result<Response> {
    let token = Token::claimed(&fields.text("token")?);
    visit.table.feeds.seat_of(&token.hash()).ok_or_else(not_your_seat)?;
    Ok(visit.client.remember(visit.code, &token, visit.client.done(visit.code)))
}

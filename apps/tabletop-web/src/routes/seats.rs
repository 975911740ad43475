//! Taking a seat, giving one to a bot, and moving one to another device.

use super::client::html_response;
use super::fields::Fields;
use super::visit::{Visit, not_your_seat, seat_of};
use crate::pages;
use crate::refusal::Result;
use crate::table::{Request, clean_name};
use crate::tables::{AnyTable, with_table};
use crate::token::Token;
use axum::http::StatusCode;
use axum::response::Response;
use serde_json::json;
use tabletop::Seat;

pub(super) async fn sit(visit: Visit, fields: Fields) -> Result<Response> {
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

pub(super) async fn take_seat(table: &AnyTable, name: Option<String>) -> Result<(Seat, Token)> {
    let token = Token::random();
    with_table!(table, table => table.change(Request::Sit { name, token: token.hash() }).await)?;
    Ok((seat_of(table, &token).ok_or_else(not_your_seat)?, token))
}

pub(super) async fn add_bots(visit: Visit, fields: Fields) -> Result<Response> {
    visit.seated()?;
    let seat = fields.get("seat", "a seat's number")?.map(Seat::new);
    visit.change(Request::AddBots { seat, bot: fields.text("bot")? }).await?;
    Ok(visit.client.done(visit.code))
}

pub(super) async fn set_away(visit: Visit, fields: Fields) -> Result<Response> {
    visit.change(Request::SetAway { seat: visit.seated()?, away: fields.flag("away")? }).await?;
    Ok(visit.client.done(visit.code))
}

pub(super) async fn private_link(visit: Visit) -> Result<Response> {
    visit.seated()?;
    let token = visit.client.token(visit.code).ok_or_else(not_your_seat)?;
    Ok(html_response(pages::private_link(&visit.client.links, visit.code, token)))
}

pub(super) async fn claim_form(visit: Visit) -> Response {
    html_response(pages::claim_seat(&visit.client.links, visit.code))
}

pub(super) async fn claim(visit: Visit, fields: Fields) -> Result<Response> {
    let token = Token::claimed(&fields.text("token")?);
    seat_of(&visit.table, &token).ok_or_else(not_your_seat)?;
    Ok(visit.client.remember(visit.code, &token, visit.client.done(visit.code)))
}

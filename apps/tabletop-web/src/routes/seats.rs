//! Taking a seat, giving one up, and coming back to one from another device.

use super::client::{Newcomer, html_response};
use super::{body::Body, visit::Visit, visit::not_your_seat};
use crate::{error::Result, token::Token};
use axum::http::StatusCode;
use axum::response::Response;
use serde_json::{Value, json};
use tabletop::Seat;
use tabletop_pages::holder::Credentials;
use tabletop_pages::request::{Request, SeatRequest};
use tabletop_pages::{fields::Fields, html, meta::Standing, name::Name};

pub(super) async fn sit(visit: Visit, Body(fields): Body) -> Result<Response> {
    take_seat(&visit, &fields, Name::parse(&fields.text("name")?)?).await
}

pub(super) async fn take_seat(
    visit: &Visit,
    fields: &Fields,
    name: Option<Name>,
) -> Result<Response> {
    let Newcomer { token, holder, credentials } = visit.client.newcomer(visit.code, fields)?;
    visit.change(credentials.clone(), Request::Sit { holder, name: name.clone() }).await?;
    let seat = visit.table.feeds.standing(&credentials).seat().ok_or_else(not_your_seat)?;
    Ok(visit.client.keep_name(name.as_ref(), with_token(visit, &token, json!({"seat": seat}))))
}

pub(super) async fn ask(visit: Visit, Body(fields): Body) -> Result<Response> {
    let seat = Seat::new(fields.required("seat", "a seat's number")?);
    let Newcomer { token, holder, credentials } = visit.client.newcomer(visit.code, &fields)?;
    visit.change(credentials.clone(), Request::Ask { holder, seat }).await?;
    let number = match visit.table.feeds.standing(&credentials) {
        Standing::Asking { number } => Some(number),
        _ => None,
    };
    Ok(with_token(&visit, &token, json!({"number": number})))
}

/// A browser needs no token, as it has its key.
fn with_token(visit: &Visit, token: &Token, mut json: Value) -> Response {
    json["token"] = token.reveal().into();
    let mut response = visit.client.reply(visit.code, StatusCode::CREATED, json);
    if visit.client.wants_json {
        visit.client.cookies.add_seat(response.headers_mut(), visit.code, token);
    }
    response
}

pub(super) async fn rename(visit: Visit, Body(fields): Body) -> Result<Response> {
    let name = Name::parse(&fields.text("name")?)?;
    visit.ask(SeatRequest::Rename(name.clone())).await?;
    Ok(visit.client.keep_name(name.as_ref(), visit.client.done(visit.code)))
}

pub(super) async fn leave(visit: Visit, _: Body) -> Result<Response> {
    visit.change(visit.credentials.clone(), Request::Leave).await?;
    Ok(visit.client.done(visit.code))
}

pub(super) async fn private_link(visit: Visit) -> Result<Response> {
    let Visit { client, code, .. } = &visit;
    let seat = visit.seated()?;
    let holder = visit.table.feeds.meta().seats.swap_remove(seat.index()).holder;
    let holder = holder.ok_or_else(not_your_seat)?;
    let from_key = client.cookies.key.as_ref().zip(holder.browser);
    let from_key = from_key.map(|(key, browser)| key.derive(&browser.salt));
    let mut tokens = client.token(*code).into_iter().chain(&from_key);
    let token = tokens.find(|token| token.hash() == holder.token).ok_or_else(not_your_seat)?;
    Ok(html_response(html::private_link(&client.links, *code, token.reveal())))
}

pub(super) async fn open_link(visit: Visit) -> Response {
    html_response(html::open_link(&visit.client.links, visit.code))
}

pub(super) async fn claim(visit: Visit, Body(fields): Body) -> Result<Response> {
    let Visit { client, code, table, .. } = &visit;
    let link = Token::claimed(&fields.text("token")?);
    let meta = table.feeds.meta();
    let linked = meta.seat_of(&Credentials::of_token(link.hash()));
    // A program only gets the token as a cookie, and whoever else has the token keeps the seat too.
    if client.wants_json {
        linked.ok_or_else(not_your_seat)?;
        let mut response = client.done(*code);
        client.cookies.add_seat(response.headers_mut(), *code, &link);
        return Ok(response);
    }
    let (own, instead) = (meta.seat_of(&visit.credentials), fields.flag("instead")?);
    let must_ask = fields.flag("preview")? || own.is_some() && !instead;
    if let Some(seat) = linked.filter(|_| must_ask && linked != own) {
        let (whose, own) = (meta.name(seat), own.map(|own| meta.name(own)));
        let page = html::confirm_link(&client.links, *code, link.reveal(), whose, own);
        return Ok(html_response(page));
    }
    let Newcomer { holder, credentials, .. } = client.newcomer(*code, &fields)?;
    visit.change(credentials, Request::Claim { holder, link: link.hash(), instead }).await?;
    Ok(client.done(*code))
}

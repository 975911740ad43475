//! Taking a seat, giving one up, and coming back to one from another device.

use super::client::{html_response, request_id};
use super::{body::Body, visit::Visit, visit::not_your_seat};
use crate::token::Token;
use axum::http::StatusCode;
use axum::response::Response;
use serde_json::{Value, json};
use tabletop::Seat;
use tabletop_pages::error::Result;
use tabletop_pages::holder::{Browser, Credentials, Holder};
use tabletop_pages::request::Request;
use tabletop_pages::{fields::Fields, html, name::Name, room::Membership};

/// What a client needs in order to take a seat.
struct Newcomer {
    key: Token,
    token: Token,
    holder: Holder,
    /// These are known to the table if the request is a repeat.
    credentials: Credentials,
}

impl Newcomer {
    /// A browser has one seat at a table. A program gets another each time that it asks, unless it
    /// repeats its `request_id`. If it keeps cookies, its key then stands for the first of them.
    fn new(visit: &Visit, fields: &Fields) -> Result<Self> {
        let key = visit.client.cookies.key.clone().unwrap_or_else(Token::random);
        let salt = Token::random().reveal().to_owned();
        let mut token = key.derive(&salt);
        let mut browser = Some(Browser { key: key.hash(), salt });
        let mut credentials = Credentials { key: Some(key.hash()), ..visit.credentials.clone() };
        if visit.client.wants_json {
            token = request_id(fields)?.map_or(token, |id| id.derive(visit.code.as_str()));
            let by_key = Credentials { token: None, key: Some(key.hash()) };
            browser.take_if(|_| visit.table.feeds.room().seat_of(&by_key).is_some());
            credentials = Credentials::of_token(token.hash());
        }
        Ok(Self { holder: Holder { token: token.hash(), browser }, key, token, credentials })
    }

    /// Makes the request for a seat, and tells what the newcomer then is to the table.
    async fn ask(
        &self,
        visit: &Visit,
        request: impl FnOnce(Holder) -> Request,
    ) -> Result<Membership> {
        visit.change(self.credentials.clone(), request(self.holder.clone())).await?;
        Ok(visit.table.feeds.membership(&self.credentials))
    }

    /// Only a program is told its token. Every reply to a browser has its key already.
    fn reply(&self, visit: &Visit, mut json: Value) -> Response {
        json["token"] = self.token.reveal().into();
        let mut response = visit.client.reply(visit.code, StatusCode::CREATED, json);
        if visit.client.wants_json {
            visit.client.cookies.set_key(response.headers_mut(), &self.key);
        }
        response
    }
}

pub(super) async fn sit(visit: Visit, Body(fields): Body) -> Result<Response> {
    take_seat(&visit, &fields, Name::parse(&fields.text("name")?)?).await
}

pub(super) async fn take_seat(
    visit: &Visit,
    fields: &Fields,
    name: Option<Name>,
) -> Result<Response> {
    let newcomer = Newcomer::new(visit, fields)?;
    let membership =
        newcomer.ask(visit, |holder| Request::Sit { holder, name: name.clone() }).await?;
    let seat = membership.seat().ok_or_else(not_your_seat)?;
    Ok(visit.client.keep_name(name.as_ref(), newcomer.reply(visit, json!({"seat": seat}))))
}

pub(super) async fn ask(visit: Visit, Body(fields): Body) -> Result<Response> {
    let seat = Seat::new(fields.required("seat", "a seat's number")?);
    let newcomer = Newcomer::new(&visit, &fields)?;
    let number = match newcomer.ask(&visit, |holder| Request::Ask { holder, seat }).await? {
        Membership::Asking { number } => Some(number),
        _ => None,
    };
    Ok(newcomer.reply(&visit, json!({"number": number})))
}

pub(super) async fn leave(visit: Visit, _: Body) -> Result<Response> {
    visit.change(visit.credentials.clone(), Request::Leave).await?;
    Ok(visit.client.done(visit.code))
}

pub(super) async fn private_link(visit: Visit) -> Result<Response> {
    let Visit { client, code, .. } = &visit;
    let seat = visit.seated()?;
    let holder = visit.table.feeds.room().seats.swap_remove(seat.index()).holder;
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
    let room = table.feeds.room();
    let linked = room.seat_of(&Credentials::of_token(link.hash()));

    let (own, instead) = (room.seat_of(&visit.credentials), fields.flag("instead")?);
    let must_ask = fields.flag("preview")? || own.is_some() && !instead;
    if let Some(seat) = linked.filter(|_| must_ask && linked != own && !client.wants_json) {
        let (whose, own) = (room.name(seat), own.map(|own| room.name(own)));
        let page = html::confirm_link(&client.links, *code, link.reveal(), whose, own);
        return Ok(html_response(page));
    }
    let newcomer = Newcomer::new(&visit, &fields)?;
    let claim = |holder| Request::Claim { holder, link: link.hash(), instead };
    let seat = newcomer.ask(&visit, claim).await?.seat();
    Ok(newcomer.reply(&visit, json!({"seat": seat})))
}

//! Who is asking: their address, their seats, and whether they want a page or JSON.

use crate::limits::TABLES_PER_BROWSER;
use crate::site::Site;
use crate::token::Token;
use axum::http::header::{ACCEPT, AUTHORIZATION, CONTENT_TYPE, COOKIE, SET_COOKIE};
use axum::http::{HeaderMap, HeaderName, HeaderValue, StatusCode};
use axum::response::{IntoResponse, Redirect, Response};
use cookie::{Cookie, SameSite, time::Duration};
use serde_json::{Value, json};
use std::net::IpAddr;
use tabletop_pages::code::Code;
use tabletop_pages::links::Links;

const COOKIE_PREFIX: &str = "seat_";
const COOKIE_DAYS: i64 = 365;

#[derive(Clone)]
pub(super) struct Client {
    pub(super) address: IpAddr,
    pub(super) links: Links,
    pub(super) wants_json: bool,
    pub(super) bearer: Option<Token>,
    /// This browser's seats, from the oldest.
    pub(super) cookies: Vec<(Code, Token)>,
    is_https: bool,
}

impl Client {
    pub(super) fn new(site: &Site, links: Links, peer: IpAddr, headers: &HeaderMap) -> Self {
        let all = |name: HeaderName| {
            headers.get_all(name).into_iter().filter_map(|value| value.to_str().ok())
        };
        let has = |name, media: &str| all(name).any(|value| value.contains(media));
        let seat = |cookie: Cookie| {
            let code = Code::parse(cookie.name().strip_prefix(COOKIE_PREFIX)?)?;
            Some((code, Token::claimed(cookie.value())))
        };
        let bearer = all(AUTHORIZATION).filter_map(|value| value.split_once(' '));
        let mut bearer = bearer.filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer"));
        // Only the last entry is the proxy's own word. The client wrote any before it.
        let forwarded = all(HeaderName::from_static("x-forwarded-for")).next_back();
        let forwarded = forwarded.and_then(|list| list.rsplit(',').next()?.trim().parse().ok());
        Self {
            address: forwarded
                .filter(|_| site.public_url.is_some() && is_nearby(peer))
                .unwrap_or(peer),
            links,
            wants_json: has(ACCEPT, "application/json")
                || has(CONTENT_TYPE, "application/json") && !has(ACCEPT, "text/html"),
            bearer: bearer.next().map(|(_, token)| Token::claimed(token)),
            cookies: all(COOKIE).flat_map(Cookie::split_parse).flatten().filter_map(seat).collect(),
            is_https: site.is_https(),
        }
    }

    /// The token that the client offers for this table.
    pub(super) fn token(&self, code: Code) -> Option<&Token> {
        let cookie = self.cookies.iter().find(|(table, _)| *table == code).map(|(_, token)| token);
        self.bearer.as_ref().or(cookie)
    }

    /// The answer to a request that changed a table: `json`, or the way back to its page.
    pub(super) fn reply(&self, code: Code, status: StatusCode, json: Value) -> Response {
        match self.wants_json {
            true => json_response(status, json.to_string()),
            false => Redirect::to(&self.links.table(code, "")).into_response(),
        }
    }

    /// The answer when there is nothing to say but that it is done.
    pub(super) fn done(&self, code: Code) -> Response {
        self.reply(code, StatusCode::OK, json!({"ok": true}))
    }

    /// Has the browser keep this seat, and forget its oldest if it has too many.
    pub(super) fn remember(&self, code: Code, token: &Token, mut response: Response) -> Response {
        let others: Vec<_> =
            self.cookies.iter().map(|(table, _)| *table).filter(|&table| table != code).collect();
        let forgotten = others.iter().rev().skip(TABLES_PER_BROWSER - 1).map(|&old| (old, "", 0));
        let path = if self.links.base.is_empty() { "/" } else { &self.links.base };
        for (code, value, days) in
            [(code, token.reveal(), COOKIE_DAYS)].into_iter().chain(forgotten)
        {
            let cookie = Cookie::build((format!("{COOKIE_PREFIX}{code}"), value))
                .path(path)
                .max_age(Duration::days(days))
                .http_only(true)
                .secure(self.is_https)
                // So that a link from a chat opens the table with the seat.
                .same_site(SameSite::Lax);
            if let Ok(cookie) = HeaderValue::try_from(cookie.to_string()) {
                response.headers_mut().append(SET_COOKIE, cookie);
            }
        }
        response
    }
}

pub(super) fn json_response(status: StatusCode, json: String) -> Response {
    (status, [(CONTENT_TYPE, "application/json")], json).into_response()
}

pub(super) fn html_response(page: maud::Markup) -> Response {
    axum::response::Html(page.into_string()).into_response()
}

/// Whether this could be our own reverse proxy, and not a stranger who has gone round it.
fn is_nearby(peer: IpAddr) -> bool {
    peer.is_loopback() || matches!(peer, IpAddr::V4(peer) if peer.is_private())
}

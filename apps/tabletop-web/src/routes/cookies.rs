//! What a client keeps for us between requests.

use crate::limits::SEAT_COOKIES;
use crate::token::Token;
use axum::http::header::{COOKIE, SET_COOKIE};
use axum::http::{HeaderMap, HeaderValue};
use cookie::{Cookie, SameSite, time::Duration};
use tabletop_pages::{code::Code, name::Name};

const KEY: &str = "tabletop_key";
const NAME: &str = "tabletop_name";
const PASS: &str = "tabletop_pass";
const SEAT_PREFIX: &str = "seat_";
const DAYS: i64 = 365;

#[derive(Clone, Default)]
pub(super) struct Cookies {
    /// What a browser is known by, at every table.
    pub(super) key: Option<Token>,
    /// The name that it last played under. It is empty if it gave none.
    pub(super) name: Option<String>,
    /// What it was given for the server's password.
    pub(super) pass: Option<Token>,
    /// A token for each table, from the oldest. Programs are given these, and release 0.1.1 gave
    /// them to browsers.
    pub(super) seats: Vec<(Code, Token)>,
    path: String,
    is_https: bool,
}

impl Cookies {
    pub(super) fn read(headers: &HeaderMap, base: &str, is_https: bool) -> Self {
        let path = if base.is_empty() { "/" } else { base };
        let mut cookies = Self { path: path.into(), is_https, ..Self::default() };
        for header in headers.get_all(COOKIE) {
            // Other pages of this host may set any bytes.
            let header = String::from_utf8_lossy(header.as_bytes());
            Cookie::split_parse_encoded(header).flatten().for_each(|cookie| cookies.take(&cookie));
        }
        cookies
    }

    fn take(&mut self, cookie: &Cookie) {
        let (name, value) = cookie.name_value();
        if name == KEY && self.key.is_none() {
            self.key = Token::well_formed(value);
        } else if name == PASS && self.pass.is_none() {
            self.pass = Token::well_formed(value);
        } else if name == NAME && self.name.is_none() && Name::parse(value).is_ok() {
            self.name = Some(value.into());
        } else if let Some(code) = name.strip_prefix(SEAT_PREFIX).and_then(Code::parse) {
            self.seats.push((code, Token::claimed(value)));
        }
    }

    pub(super) fn seat(&self, code: Code) -> Option<&Token> {
        self.seats.iter().find(|(table, _)| *table == code).map(|(_, token)| token)
    }

    /// Has a browser keep its key and its name for another year.
    pub(super) fn renew(&self, headers: &mut HeaderMap) {
        if let Some(key) = &self.key {
            self.set(headers, KEY, key.reveal(), DAYS);
        }
        if let Some(name) = &self.name {
            self.set(headers, NAME, name, DAYS);
        }
    }

    pub(super) fn set_pass(&self, headers: &mut HeaderMap, pass: &Token) {
        self.set(headers, PASS, pass.reveal(), DAYS);
    }

    /// Has a program keep this seat, and forget its oldest before its headers grow too long.
    pub(super) fn add_seat(&self, headers: &mut HeaderMap, code: Code, token: &Token) {
        self.set(headers, &format!("{SEAT_PREFIX}{code}"), token.reveal(), DAYS);
        let others = self.seats.iter().rev().filter(|(table, _)| *table != code);
        for (old, _) in others.skip(SEAT_COOKIES - 1) {
            self.set(headers, &format!("{SEAT_PREFIX}{old}"), "", 0);
        }
    }

    fn set(&self, headers: &mut HeaderMap, name: &str, value: &str, days: i64) {
        let cookie = Cookie::build((name, value))
            .path(&self.path)
            .max_age(Duration::days(days))
            .http_only(true)
            .secure(self.is_https)
            // So that a link from a chat opens the table with the seat.
            .same_site(SameSite::Lax);
        if let Ok(cookie) = HeaderValue::try_from(cookie.build().encoded().to_string()) {
            headers.append(SET_COOKIE, cookie);
        }
    }
}

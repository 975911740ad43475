//! What a client keeps for us between requests.

use super::cookie_migration::seat_in;
use crate::token::Token;
use axum::http::header::{COOKIE, SET_COOKIE};
use axum::http::{HeaderMap, HeaderValue};
use cookie::{Cookie, SameSite, time::Duration};
use tabletop_pages::{code::Code, name::Name};

const KEY: &str = "tabletop_key";
const NAME: &str = "tabletop_name";
const PASS: &str = "tabletop_pass";
const DAYS: i64 = 365;

#[derive(Clone, Default)]
pub(super) struct Cookies {
    /// What a browser is known by, at every table.
    pub(super) key: Option<Token>,
    /// The name that it last played under. It is empty if it gave none.
    pub(super) name: Option<String>,
    /// What it was given for the server's password.
    pub(super) pass: Option<Token>,
    /// The tokens that its cookies offer, by table.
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
        } else {
            self.seats.extend(seat_in(cookie));
        }
    }

    pub(super) fn seat(&self, code: Code) -> Option<&Token> {
        self.seats.iter().find(|(table, _)| *table == code).map(|(_, token)| token)
    }

    /// Has a browser keep its key and its name for another year.
    pub(super) fn renew(&self, headers: &mut HeaderMap) {
        if let Some(key) = &self.key {
            self.set_key(headers, key);
        }
        if let Some(name) = &self.name {
            self.set(headers, NAME, name);
        }
    }

    pub(super) fn set_pass(&self, headers: &mut HeaderMap, pass: &Token) {
        self.set(headers, PASS, pass.reveal());
    }

    pub(super) fn set_key(&self, headers: &mut HeaderMap, key: &Token) {
        self.set(headers, KEY, key.reveal());
    }

    fn set(&self, headers: &mut HeaderMap, name: &str, value: &str) {
        let cookie = Cookie::build((name, value))
            .path(&self.path)
            .max_age(Duration::days(DAYS))
            .http_only(true)
            .secure(self.is_https)
            // So that a link from a chat opens the table with the seat.
            .same_site(SameSite::Lax);
        if let Ok(cookie) = HeaderValue::try_from(cookie.build().encoded().to_string()) {
            headers.append(SET_COOKIE, cookie);
        }
    }
}

//! Who is asking: their address, their proof of a seat, and whether they want a page or JSON.

use super::cookies::Cookies;
use crate::account::{Account, Lease};
use crate::limits::REQUEST_ID_CHARACTERS;
use crate::{app::App, token::Token};
use axum::http::header::{ACCEPT, AUTHORIZATION, CONTENT_TYPE};
use axum::http::{HeaderMap, HeaderName, StatusCode};
use axum::response::{Html, IntoResponse, Redirect, Response};
use axum::{Extension, body::Body, body::Bytes};
use serde_json::{Value, json};
use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;
use tabletop_pages::error::{Result, invalid};
use tabletop_pages::holder::Credentials;
use tabletop_pages::{code::Code, fields::Fields, visitor::Links};
use tabletop_pages::{name::Name, room::Membership, visitor::Visitor};

#[derive(Clone)]
pub(super) struct Client {
    pub(super) account: Arc<Account>,
    pub(super) links: Links,
    /// Whether it is a program. Anything else is a browser, and has a key.
    pub(super) wants_json: bool,
    pub(super) bearer: Option<Token>,
    pub(super) cookies: Cookies,
    pub(super) needs_password: bool,
}

/// On a response, the name that the browser is to keep.
#[derive(Clone)]
pub(super) struct NewName(pub(super) String);

impl Client {
    pub(super) fn new(app: &App, links: Links, peer: IpAddr, headers: &HeaderMap) -> Self {
        let site = &app.site;
        let all = |name: HeaderName| {
            headers.get_all(name).into_iter().filter_map(|value| value.to_str().ok())
        };
        let has = |name, media: &str| all(name).any(|value| value.contains(media));
        let wants_json = has(ACCEPT, "application/json")
            || has(CONTENT_TYPE, "application/json") && !has(ACCEPT, "text/html");
        let bearer = all(AUTHORIZATION).filter_map(|value| value.split_once(' '));
        let mut bearer = bearer.filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer"));
        // Only the last entry is the proxy's own word. The client wrote any before it.
        let forwarded = all(HeaderName::from_static("x-forwarded-for")).next_back();
        let forwarded = forwarded.and_then(|list| address_in(list.rsplit(',').next()?.trim()));
        let address = forwarded.filter(|_| site.may_be_the_proxy(peer)).unwrap_or(peer);
        let mut cookies = Cookies::read(headers, site.base(), site.is_https());
        if !wants_json {
            cookies.key.get_or_insert_with(Token::random);
        }
        Self {
            account: app.accounts.of(address),
            needs_password: app.password.as_ref().is_some_and(|password| {
                !cookies.pass.as_ref().is_some_and(|pass| password.accepts(pass))
            }),
            links,
            wants_json,
            bearer: bearer.next().map(|(_, token)| Token::claimed(token)),
            cookies,
        }
    }

    /// The token that the client offers for this table.
    pub(super) fn token(&self, code: Code) -> Option<&Token> {
        self.bearer.as_ref().or(self.cookies.seat(code))
    }

    pub(super) fn credentials(&self, code: Code) -> Credentials {
        let key = self.cookies.key.as_ref().filter(|_| self.bearer.is_none());
        Credentials { token: self.token(code).map(Token::hash), key: key.map(Token::hash) }
    }

    pub(super) fn visitor(&self, membership: Membership) -> Visitor {
        Visitor {
            host: tabletop_pages::visitor::Host::Server,
            links: self.links.clone(),
            name: self.cookies.name.clone(),
            membership,
            needs_password: self.needs_password,
            request_id: Token::random().reveal().into(),
        }
    }

    /// The answer to a request that changed a table: `json`, or the way back to its page.
    pub(super) fn reply(&self, code: Code, status: StatusCode, json: Value) -> Response {
        match self.wants_json {
            true => json_response(status, json.to_string()),
            false => Redirect::to(&self.links.table(code, "")).into_response(),
        }
    }

    /// A page or JSON that may be large, and so counts as the address's memory until it is sent.
    pub(super) fn large_reply(&self, content: String, is_json: bool) -> Result<Response> {
        let lease = self.account.memory(content.capacity())?;
        let content = leased(content, lease);
        Ok(if is_json {
            json_response(StatusCode::OK, content)
        } else {
            Html(content).into_response()
        })
    }

    /// The answer when there is nothing to say but that it is done.
    pub(super) fn done(&self, code: Code) -> Response {
        self.reply(code, StatusCode::OK, json!({"ok": true}))
    }

    /// Has a browser keep a name that a table has accepted. One that gave none is not asked again.
    pub(super) fn keep_name(&self, name: Option<&Name>, response: Response) -> Response {
        let name = name.map(Name::as_str).or(self.cookies.name.as_deref()).unwrap_or_default();
        (Extension(NewName(name.into())), response).into_response()
    }
}

/// What a client has made up so that it can safely repeat a request. It is as secret as a token.
pub(super) fn request_id(fields: &Fields) -> Result<Option<Token>> {
    let id: Option<String> = fields.get("request_id", "text")?;
    if id.as_ref().is_some_and(|id| id.len() < REQUEST_ID_CHARACTERS) {
        let why =
            format!("\"request_id\" must be {REQUEST_ID_CHARACTERS} or more random characters");
        return Err(invalid(why));
    }
    Ok(id.as_deref().map(Token::claimed))
}

pub(super) fn json_response(status: StatusCode, json: impl Into<Body>) -> Response {
    (status, [(CONTENT_TYPE, "application/json")], json.into()).into_response()
}

pub(super) fn html_response(page: maud::Markup) -> Response {
    Html(page.into_string()).into_response()
}

/// The content, which keeps its memory leased until it has been sent.
pub(super) fn leased(content: impl Into<Vec<u8>>, lease: impl Into<Arc<Lease>>) -> Bytes {
    struct Leased {
        content: Vec<u8>,
        _lease: Arc<Lease>,
    }
    impl AsRef<[u8]> for Leased {
        fn as_ref(&self) -> &[u8] {
            &self.content
        }
    }
    Bytes::from_owner(Leased { content: content.into(), _lease: lease.into() })
}

/// Some proxies add the client's port.
fn address_in(entry: &str) -> Option<IpAddr> {
    let with_port = entry.parse().map(|address: SocketAddr| address.ip());
    with_port.or_else(|_| entry.trim_matches(['[', ']']).parse()).ok()
}

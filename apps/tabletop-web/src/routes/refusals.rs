//! What the client and the log are told of a request that failed.

use super::client::{Client, html_response, json_response};
use crate::account::Account;
use axum::extract::MatchedPath;
use axum::http::StatusCode;
use axum::http::header::{self, HeaderValue};
use axum::response::{IntoResponse, Response};
use tabletop_pages::error::RequestError;
use tabletop_pages::{code::Code, html};
use tracing::field::display;

/// Logs any failure, axum's own included, and gives it a body that the client can read.
pub(super) fn explain(response: Response, table: Option<Code>, client: &Client) -> Response {
    let status = response.status();
    if !status.is_client_error() && !status.is_server_error() {
        return response;
    }
    let plain = || (status.canonical_reason().unwrap_or("refused").to_lowercase(), None);
    let refusal = response.extensions().get::<RequestError>().cloned();
    let (why, field) = refusal.map_or_else(plain, |refusal| (refusal.why, refusal.field));
    log(&response, &why, table, &client.account);
    let mut explained = match client.wants_json {
        true => json_response(status, serde_json::json!({"error": why}).to_string()),
        false => {
            let page = html::refusal(&client.links, &why, field.as_deref());
            (status, html_response(page)).into_response()
        }
    };
    let extra = match status {
        StatusCode::UNAUTHORIZED => {
            Some((header::WWW_AUTHENTICATE, HeaderValue::from_static("Bearer")))
        }
        _ => response.headers().get(header::ALLOW).map(|allowed| (header::ALLOW, allowed.clone())),
    };
    explained.headers_mut().extend(extra);
    explained
}

fn log(response: &Response, why: &str, table: Option<Code>, account: &Account) {
    if !account.logged_refusals.take_one() {
        return;
    }
    let (status, from) = (response.status().as_u16(), display(account.address));
    let route = response.extensions().get::<MatchedPath>();
    let (route, table) = (route.map(|route| display(route.as_str())), table.map(display));
    // These reasons may quote a move, a seed or whatever else was sent.
    let why = (![400, 409, 422].contains(&status)).then_some(why);
    match response.status().is_server_error() {
        true => tracing::error!(status, route, table, from, why, "failed"),
        false => tracing::warn!(status, route, table, from, why, "refused"),
    }
}

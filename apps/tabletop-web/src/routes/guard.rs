//! What every request passes through: the checks on its origin, and the headers and error bodies
//! of its response.

use super::client::{Client, NewName, html_response, json_response};
use crate::app::App;
use crate::connections::Connection;
use crate::error::{HttpError, Result};
use crate::site::Site;
use axum::Extension;
use axum::extract::{Request, State};
use axum::http::header::{self, HeaderValue};
use axum::http::{Method, StatusCode, Uri, uri::Authority};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use std::sync::Arc;
use tabletop_pages::html;

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
                      connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'";

pub(super) async fn guard(
    State(app): State<Arc<App>>,
    Extension(connection): Extension<Arc<Connection>>,
    mut request: Request,
    next: Next,
) -> Response {
    let host =
        request.headers().get(header::HOST).and_then(|host| host.to_str().ok()?.parse().ok());
    let own_host = host.as_ref().filter(|host| app.site.answers_to(host));
    let links = app.site.links(own_host.unwrap_or(&Authority::from_static("localhost")));
    let mut client = Client::new(&app.site, links, connection.peer, request.headers());
    let response = match check(&app.site, host, &request) {
        Ok(()) => {
            *request.uri_mut() = route_of(request.uri(), app.site.base());
            request.extensions_mut().insert(client.clone());
            next.run(request).await
        }
        Err(refusal) => refusal.into_response(),
    };
    let mut response = explain(response, &client);
    if let Some(NewName(name)) = response.extensions_mut().remove() {
        client.cookies.name = Some(name);
    }
    // Another site's request comes with no key, and its refusal must not replace the real one.
    let is_done = response.status().is_success() || response.status().is_redirection();
    let headers = response.headers_mut();
    if is_done && !client.wants_json && !headers.contains_key(header::CACHE_CONTROL) {
        client.cookies.renew(headers);
    }
    headers.insert(header::CONTENT_SECURITY_POLICY, HeaderValue::from_static(POLICY));
    headers.insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    headers.insert(header::REFERRER_POLICY, HeaderValue::from_static("same-origin"));
    headers.entry(header::CACHE_CONTROL).or_insert(HeaderValue::from_static("no-store"));
    response
}

fn check(site: &Site, host: Option<Authority>, request: &Request) -> Result<()> {
    let host = host.ok_or_else(|| HttpError::forbidden("the request names no host"))?;
    if !site.answers_to(&host) {
        return Err(HttpError::forbidden(site.advice_for(&host)));
    }
    let text = |name: &str| request.headers().get(name).map(|value| value.to_str().unwrap_or(""));
    let is_foreign = match text("origin") {
        Some(origin) => !site.is_own_origin(origin, &host),
        None => request.method() == Method::POST && text("sec-fetch-site") == Some("cross-site"),
    };
    if !is_foreign {
        return Ok(());
    }
    let own = site.public_address().map(|own| format!("; this site is at {own}"));
    Err(HttpError::forbidden(format!(
        "the request came from another site's page{}",
        own.unwrap_or_default()
    )))
}

/// Without a slash at the end, or the site's path, which a reverse proxy may have taken off already.
fn route_of(uri: &Uri, base: &str) -> Uri {
    let rest =
        uri.path().strip_prefix(base).filter(|rest| rest.is_empty() || rest.starts_with('/'));
    let path = rest.unwrap_or(uri.path()).trim_matches('/');
    let query = uri.query().map(|query| format!("?{query}")).unwrap_or_default();
    format!("/{path}{query}").parse().unwrap_or_else(|_| uri.clone())
}

/// Gives any failure, axum's own included, a body that the client can read.
fn explain(response: Response, client: &Client) -> Response {
    let status = response.status();
    if !status.is_client_error() && !status.is_server_error() {
        return response;
    }
    let plain =
        || HttpError::new(status, status.canonical_reason().unwrap_or("refused").to_lowercase());
    let HttpError { why, field, .. } = response.extensions().get().cloned().unwrap_or_else(plain);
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

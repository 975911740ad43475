//! What every request passes through: the checks on its origin and its address's account, and the
//! headers, error body and log line of its response.

use super::client::{Client, NewName};
use super::{refusals::explain, visit::code_in};
use crate::connections::Connection;
use crate::site::Site;
use crate::{account::Account, account::Lease, app::App};
use axum::Extension;
use axum::extract::{MatchedPath, Request, State};
use axum::http::header::{self, HeaderValue};
use axum::http::{Method, Uri, uri::Authority};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use std::sync::Arc;
use tabletop_pages::error::{Result, forbidden, too_many};

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
                      connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'";

/// Tells a client how long a connection may be idle, so that it does not use one that is closing.
const KEEP_ALIVE: &str = "timeout=20";

/// What a request or a socket counts as, for as long as a copy of this is kept.
#[derive(Clone)]
pub(super) struct Open {
    _connection: Arc<Connection>,
    _through_the_proxy: Option<Arc<Lease>>,
}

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
    let mut client = Client::new(&app, links, connection.peer, request.headers());
    *request.uri_mut() = route_of(request.uri(), app.site.base());
    let table = code_in(request.uri());
    let response = match check(&app.site, host, &request)
        .and_then(|()| admit(&app.site, &connection, &client.account))
    {
        Ok(open) => {
            request.extensions_mut().insert(client.clone());
            request.extensions_mut().insert(open.clone());
            client.account.light.meter(next.run(request)).await
        }
        Err(refusal) => refusal.into_response(),
    };
    let mut response = explain(response, table, &client);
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
    headers.insert("keep-alive", HeaderValue::from_static(KEEP_ALIVE));
    headers.entry(header::CACHE_CONTROL).or_insert(HeaderValue::from_static("no-store"));
    response
}

/// Passes the route's pattern out to the guard. The path itself is not logged, as people paste secrets there.
pub(super) async fn note_route(
    route: MatchedPath,
    request: Request,
    next: Next,
) -> impl IntoResponse {
    (Extension(route), next.run(request).await)
}

fn admit(site: &Site, connection: &Arc<Connection>, account: &Account) -> Result<Open> {
    account.light.admit()?;
    let too_many = || too_many("your address has too many connections open");
    let lease = site
        .may_be_the_proxy(connection.peer)
        .then(|| account.connections.lease(1).ok_or_else(too_many));
    Ok(Open {
        _connection: Arc::clone(connection),
        _through_the_proxy: lease.transpose()?.map(Arc::new),
    })
}

fn check(site: &Site, host: Option<Authority>, request: &Request) -> Result<()> {
    let host = host.ok_or_else(|| forbidden("the request names no host"))?;
    if !site.answers_to(&host) {
        return Err(forbidden(site.advice_for(&host)));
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
    Err(forbidden(format!("the request came from another site's page{}", own.unwrap_or_default())))
}

/// Without a slash at the end, or the site's path, which a reverse proxy may have taken off already.
fn route_of(uri: &Uri, base: &str) -> Uri {
    let rest =
        uri.path().strip_prefix(base).filter(|rest| rest.is_empty() || rest.starts_with('/'));
    let path = rest.unwrap_or(uri.path()).trim_matches('/');
    let query = uri.query().map(|query| format!("?{query}")).unwrap_or_default();
    format!("/{path}{query}").parse().unwrap_or_else(|_| uri.clone())
}

//! The front page, what it keeps for a browser, and the ways from it to a table.

use super::body::Body;
use super::client::{Client, NewName, html_response, json_response};
use super::visit::no_such_table;
use crate::app::App;
use crate::error::{HttpError, Result};
use axum::Extension;
use axum::extract::{Path, RawQuery, State};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Redirect, Response};
use std::sync::Arc;
use tabletop_pages::holder::TokenHash;
use tabletop_pages::meta::{Meta, Standing};
use tabletop_pages::own_tables::{OwnTable, OwnTables};
use tabletop_pages::{code::Code, fields::Fields, html, name::Name, stored::TableSummary};

pub(super) async fn home(
    State(app): State<Arc<App>>,
    Extension(client): Extension<Client>,
    RawQuery(query): RawQuery,
) -> Result<Response> {
    // Tables that cannot be read are left out, and do not spoil the page.
    let mut own = own_tables(&app, &client).await.unwrap_or_default();
    own.forgotten = Code::parse(&Fields::from_query(query).text("forgotten")?);
    let visitor = client.visitor(Standing::Stranger);
    Ok(html_response(html::home(&visitor, &app.tables.services.catalog, &own)))
}

pub(super) async fn own(
    State(app): State<Arc<App>>,
    Extension(client): Extension<Client>,
) -> Result<Response> {
    Ok(json_response(StatusCode::OK, own_tables(&app, &client).await?.json().to_string()))
}

async fn own_tables(app: &App, client: &Client) -> Result<OwnTables> {
    let cookies = client.cookies.seats.iter().map(|(code, _)| *code).collect();
    let (rows, results) = app.tables.services.database.browser(key(client)?, cookies).await?;
    let table = |(code, row): (String, TableSummary)| {
        let code = Code::parse(&code)?;
        let meta = serde_json::from_str::<Meta>(&row.meta).ok().filter(|meta| !meta.closed)?;
        let seat = meta.seat_of(&client.credentials(code))?;
        Some(OwnTable { code, game: row.game, meta, seat, is_over: row.finished })
    };
    let mut tables: Vec<_> = rows.into_iter().filter_map(table).collect();
    tables.sort_by_key(|table| !table.is_own_turn());
    Ok(OwnTables { tables, results, forgotten: None })
}

/// The table is not opened, so even a damaged one can be taken off the list.
pub(super) async fn forget(
    State(app): State<Arc<App>>,
    Extension(client): Extension<Client>,
    Path(code): Path<String>,
    Body(fields): Body,
) -> Result<Response> {
    let code = Code::parse(&code).ok_or_else(no_such_table)?;
    let forget = fields.get("forget", "true or false")?.unwrap_or(true);
    let has_cookie = client.cookies.seat(code).is_some();
    app.tables.services.database.list(key(&client)?, code, !forget, has_cookie).await?;
    let front = if forget { format!("/?forgotten={code}") } else { "/".into() };
    Ok(match client.wants_json {
        true => client.done(code),
        false => Redirect::to(&client.links.to(front)).into_response(),
    })
}

fn key(client: &Client) -> Result<TokenHash> {
    let why = "this needs a browser's key, which the front page sets as a cookie";
    let key = client.cookies.key.as_ref();
    Ok(key.ok_or_else(|| HttpError::new(StatusCode::UNAUTHORIZED, why))?.hash())
}

pub(super) async fn rename(
    Extension(client): Extension<Client>,
    Body(fields): Body,
) -> Result<impl IntoResponse> {
    let name = Name::parse(&fields.text("name")?)?;
    let name = NewName(name.as_ref().map_or("", Name::as_str).into());
    Ok((Extension(name), Redirect::to(&client.links.to("/"))))
}

pub(super) async fn join(client: Extension<Client>, RawQuery(query): RawQuery) -> Result<Redirect> {
    join_by_post(client, Body(Fields::from_query(query))).await
}

/// People paste whole links too. The form is posted, so that a private one reaches no log.
pub(super) async fn join_by_post(
    Extension(client): Extension<Client>,
    Body(fields): Body,
) -> Result<Redirect> {
    let typed = fields.text("code")?;
    let (link, token) = typed.split_once('#').unwrap_or((&typed, ""));
    let path = link.split('?').next().unwrap_or_default().trim_end_matches('/');
    let rest = ["/tables/", "/t/"].into_iter().find_map(|before| path.rsplit_once(before));
    let code = rest.map_or(path.rsplit('/').next(), |(_, rest)| rest.split('/').next());
    let code = code.and_then(Code::parse).ok_or_else(no_such_table)?;
    let is_private = path.ends_with("/claim") && token.bytes().all(|byte| byte.is_ascii_hexdigit());
    let rest = if is_private { format!("/claim#{token}") } else { String::new() };
    Ok(Redirect::to(&client.links.table(code, &rest)))
}

pub(super) async fn short_link(
    Extension(client): Extension<Client>,
    Path(code): Path<String>,
) -> Result<Redirect> {
    Ok(Redirect::to(&client.links.table(Code::parse(&code).ok_or_else(no_such_table)?, "")))
}

//! The front page, what it keeps for a browser, and the ways from it to a table.

use super::body::Body;
use super::client::{Client, NewName};
use super::visit::no_such_table;
use crate::{app::App, database::browsers};
use axum::Extension;
use axum::extract::{Path, RawQuery, State};
use axum::response::{IntoResponse, Redirect, Response};
use std::sync::Arc;
use tabletop_pages::error::{ErrorKind, Result};
use tabletop_pages::holder::TokenHash;
use tabletop_pages::own_tables::{OwnTable, OwnTables};
use tabletop_pages::room::{Membership, Room};
use tabletop_pages::{code::Code, fields::Fields, html, name::Name};

pub(super) async fn home(
    State(app): State<Arc<App>>,
    Extension(client): Extension<Client>,
    RawQuery(query): RawQuery,
) -> Result<Response> {
    let forgotten = Code::parse(&Fields::from_query(query).text("forgotten")?);
    let (visitor, owner) = (client.visitor(Membership::Stranger), client.clone());
    let page = client.account.light.run(move || {
        // Tables that cannot be read are left out, and do not spoil the page.
        let own = OwnTables { forgotten, ..own_tables(&app, &owner).unwrap_or_default() };
        Ok(html::home(&visitor, &app.catalog, &own).into_string())
    });
    client.large_reply(page.await?, false)
}

pub(super) async fn own(
    State(app): State<Arc<App>>,
    Extension(client): Extension<Client>,
) -> Result<Response> {
    let owner = client.clone();
    let json = client.account.light.run(move || Ok(own_tables(&app, &owner)?.json().to_string()));
    client.large_reply(json.await?, true)
}

fn own_tables(app: &App, client: &Client) -> Result<OwnTables> {
    let key = key(client)?;
    let cookies: Vec<_> = client.cookies.seats.iter().map(|(code, _)| *code).collect();
    let (rows, results) = app
        .database
        .read(|db| Ok((browsers::tables(db, &key, &cookies)?, browsers::results(db, &key)?)))?;
    let table = |(code, game, room, is_over, hour): browsers::Listed| {
        let (code, room) = (Code::parse(&code)?, Room::read(&room).filter(|room| !room.closed)?);
        let (Membership::Seated(seat) | Membership::Displaced(seat)) =
            room.membership(&client.credentials(code))
        else {
            return None;
        };
        Some(OwnTable { code, game, room, seat, is_over, hour: hour.into() })
    };
    Ok(OwnTables::new(rows.into_iter().filter_map(table).collect(), results, None))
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
    let key = key(&client)?;
    client.account.check_storage()?;
    client.account.stored_bytes.spend(browsers::LISTING_BYTES as f64);
    let list = move |db: &mut rusqlite::Connection| match has_cookie
        || browsers::has_sat_at(db, &key, code)?
    {
        true => browsers::list(db, &key, code, !forget),
        false => Ok(()),
    };
    app.database.write(list).await?;
    let front = if forget { format!("/?forgotten={code}") } else { "/".into() };
    Ok(match client.wants_json {
        true => client.done(code),
        false => Redirect::to(&client.links.to(front)).into_response(),
    })
}

fn key(client: &Client) -> Result<TokenHash> {
    let why = "this needs a browser's key, which the front page sets as a cookie";
    let key = client.cookies.key.as_ref();
    Ok(key.ok_or_else(|| ErrorKind::Unauthorized.because(why))?.hash())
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

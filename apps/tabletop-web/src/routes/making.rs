//! Making a table.

use super::client::{Client, html_response, request_id};
use super::{body::Upload, seats::take_seat, visit::Visit};
use crate::{app::App, limits::DECK_BYTES_PER_TABLE};
use axum::Extension;
use axum::extract::{Path, State};
use axum::http::StatusCode;
use axum::response::Response;
use serde_json::json;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::Arc;
use tabletop_pages::error::{Result, not_found, too_many};
use tabletop_pages::{fields::Fields, holder::TokenHash, limits::DECK_BYTES};
use tabletop_pages::{
    name::Name, room::Membership, room::Room, stored::StoredTable, stored::table_size,
};

pub(super) async fn form(
    State(app): State<Arc<App>>,
    Extension(client): Extension<Client>,
    Path(name): Path<String>,
) -> Result<Response> {
    let game = app.catalog.find(&name);
    let game = game.map_err(|_| not_found("there is no such game"))?;
    Ok(html_response((game.form)(&client.visitor(Membership::Stranger))))
}

/// What a request for a table asks for.
struct Order {
    table: StoredTable,
    name: Option<Name>,
    fingerprint: Option<TokenHash>,
}

pub(super) async fn create(
    State(app): State<Arc<App>>,
    Extension(client): Extension<Client>,
    upload: Upload,
) -> Result<Response> {
    let deck_bytes = upload.size().max(app.card_file.as_ref().map_or(0, Vec::len));
    let (lane, shared, maker) =
        (client.account.lane(table_size(0, deck_bytes)), Arc::clone(&app), client.clone());
    lane.admit()?;
    // Refused tables count too, and so does a large body, as reading it is work.
    if !client.account.new_tables.take_one() {
        return Err(too_many("too many tables were made from your address; wait a minute"));
    }
    client.account.new_tables.spend((upload.size().min(DECK_BYTES) / DECK_BYTES_PER_TABLE) as f64);
    let Order { table, name, fingerprint } =
        lane.run(move || read_order(&shared, &maker, &upload.parse()?)).await?;
    let warnings = Room::read(&table.room).unwrap_or_default().deck_notes;
    let code = app.database.create(table, fingerprint, &client.account).await?;
    if client.wants_json {
        let made = json!({"table": code.as_str(), "warnings": warnings});
        return Ok(client.reply(code, StatusCode::CREATED, made));
    }
    // A person who makes a table in a browser means to sit at it.
    let visit = Visit::new(&app, client, code).await?;
    let mut response = take_seat(&visit, &Fields::from_query(None), name).await?;
    if let Some(password) = &app.password {
        visit.client.cookies.set_pass(response.headers_mut(), &password.pass);
    }
    Ok(response)
}

fn read_order(app: &App, client: &Client, fields: &Fields) -> Result<Order> {
    if let Some(password) = app.password.as_ref().filter(|_| client.needs_password) {
        password.check(&fields.text("password")?, &client.account)?;
    }
    let game = app.catalog.find(&fields.text("game")?)?;
    let typed = fields.get("name", "text")?.or_else(|| client.cookies.name.clone());
    Ok(Order {
        name: Name::parse(&typed.unwrap_or_default())?,
        fingerprint: fingerprint(client, fields)?,
        table: (game.new_table)(fields, app.card_file.as_deref())?,
    })
}

/// What two requests share if one is the other sent again, and so must make no second table.
///
/// The `request_id` alone is not enough. A person may go back to a form, choose another bot and
/// send it with the same id, and then wants a new table. So their key and choices count too.
fn fingerprint(client: &Client, fields: &Fields) -> Result<Option<TokenHash>> {
    let key = client.cookies.key.as_ref().filter(|_| !client.wants_json).map(|key| key.hash().0);
    let choices = BuildHasherDefault::<DefaultHasher>::new().hash_one((key, fields));
    Ok(request_id(fields)?.map(|id| id.derive(&choices.to_string()).hash()))
}

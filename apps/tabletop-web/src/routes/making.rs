//! Making a table.

use super::client::{Client, html_response, request_id};
use super::{body::Body, seats::take_seat, visit::Visit};
use crate::app::App;
use crate::error::{HttpError, Result};
use axum::Extension;
use axum::extract::{Path, State};
use axum::http::StatusCode;
use axum::response::Response;
use serde_json::json;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::Arc;
use tabletop_pages::{error::invalid, fields::Fields, holder::TokenHash};
use tabletop_pages::{meta::Standing, name::Name};
use tokio::task::spawn_blocking;

pub(super) async fn form(
    State(app): State<Arc<App>>,
    Extension(client): Extension<Client>,
    Path(name): Path<String>,
) -> Result<Response> {
    let game = app.tables.services.catalog.find(&name);
    let game = game.map_err(|_| HttpError::not_found("there is no such game"))?;
    Ok(html_response((game.form)(&client.visitor(Standing::Stranger))))
}

pub(super) async fn create(
    State(app): State<Arc<App>>,
    Extension(client): Extension<Client>,
    Body(fields): Body,
) -> Result<Response> {
    // Refused tables count too, as reading a deck is work.
    if !app.new_tables.count(client.address) {
        return Err(HttpError::too_many(
            "too many tables were made from your address; wait a minute",
        ));
    }
    let services = &app.tables.services;
    let game = services.catalog.find(&fields.text("game")?)?;
    let typed = fields.get("name", "text")?.or_else(|| client.cookies.name.clone());
    let name = Name::parse(&typed.unwrap_or_default())?;
    let request = fingerprint(&client, &fields)?;
    let shared = Arc::clone(&app);
    let checked = spawn_blocking(move || (game.new_table)(&fields, shared.card_file.as_deref()));
    let table = checked.await.map_err(invalid)??;
    let warnings = table.deck_notes.clone();
    let code = services.database.create(table, request, app.max_tables).await?;
    if client.wants_json {
        let made = json!({"table": code.as_str(), "warnings": warnings});
        return Ok(client.reply(code, StatusCode::CREATED, made));
    }
    // A person who makes a table in a browser means to sit at it.
    take_seat(&Visit::new(&app, client, code).await?, &Fields::from_query(None), name).await
}

/// The same for a repeat. A page may be gone back to and sent with other choices, which is none.
fn fingerprint(client: &Client, fields: &Fields) -> Result<Option<TokenHash>> {
    let key = client.cookies.key.as_ref().filter(|_| !client.wants_json).map(|key| key.hash().0);
    let choices = BuildHasherDefault::<DefaultHasher>::new().hash_one((key, fields));
    Ok(request_id(fields)?.map(|id| id.derive(&choices.to_string()).hash()))
}

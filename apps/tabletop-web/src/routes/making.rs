//! Making a table.

use super::client::{Client, html_response};
use super::{body::Body, seats::take_seat, visit::no_such_table};
use crate::app::App;
use crate::error::{HttpError, Result};
use axum::Extension;
use axum::extract::{Path, State};
use axum::http::StatusCode;
use axum::response::Response;
use serde_json::json;
use std::sync::Arc;
use tabletop_pages::{error::invalid, meta::clean_name};
use tokio::task::spawn_blocking;

pub(super) async fn form(
    State(app): State<Arc<App>>,
    Extension(client): Extension<Client>,
    Path(name): Path<String>,
) -> Result<Response> {
    let game = app.tables.services.catalog.find(&name);
    let game = game.map_err(|_| HttpError::not_found("there is no such game"))?;
    Ok(html_response((game.form)(&client.links)))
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
    let name = clean_name(&fields.text("name")?)?;
    let shared = Arc::clone(&app);
    let checked = spawn_blocking(move || (game.new_table)(&fields, shared.card_file.as_deref()));
    let code = services.database.create(checked.await.map_err(invalid)??, app.max_tables).await?;
    let created = client.reply(code, StatusCode::CREATED, json!({"table": code.as_str()}));
    if client.wants_json {
        return Ok(created);
    }
    // A person who makes a table in a browser means to sit at it.
    let table = app.tables.find(code).await?.ok_or_else(no_such_table)?;
    let (_, token) = take_seat(&table, name).await?;
    Ok(client.remember(code, &token, created))
}

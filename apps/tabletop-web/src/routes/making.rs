//! Making a table.

use super::client::{Client, html_response, request_id};
use super::{body::Upload, seats::take_seat, visit::Visit};
use crate::app::App;
use crate::error::{HttpError, Result};
use axum::Extension;
use axum::extract::{Path, State};
use axum::http::StatusCode;
use axum::response::Response;
use serde_json::json;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::Arc;
use tabletop_pages::{fields::Fields, holder::TokenHash};
use tabletop_pages::{meta::Standing, name::Name, stored::table_size};

pub(super) async fn form(
    State(app): State<Arc<App>>,
    Extension(client): Extension<Client>,
    Path(name): Path<String>,
) -> Result<Response> {
    let game = app.catalog.find(&name);
    let game = game.map_err(|_| HttpError::not_found("there is no such game"))?;
    Ok(html_response((game.form)(&client.visitor(Standing::Stranger))))
}

pub(super) async fn create(
    State(app): State<Arc<App>>,
    Extension(client): Extension<Client>,
    Upload(fields, _memory): Upload,
) -> Result<Response> {
    let password = app.password.as_ref().filter(|_| client.needs_password);
    if let Some(password) = password {
        password.check(&fields.text("password")?, &client.account)?;
    }
    let (cookies, is_a_browser) = (client.cookies.clone(), !client.wants_json);
    let mut response = make(&app, client, fields).await?;
    if let Some(password) = password.filter(|_| is_a_browser) {
        cookies.set_pass(response.headers_mut(), &password.pass);
    }
    Ok(response)
}

async fn make(app: &Arc<App>, client: Client, fields: Fields) -> Result<Response> {
    // Refused tables count too, as reading a deck is work.
    if !client.account.new_tables.take_one() {
        return Err(HttpError::too_many(
            "too many tables were made from your address; wait a minute",
        ));
    }
    let game = app.catalog.find(&fields.text("game")?)?;
    let typed = fields.get("name", "text")?.or_else(|| client.cookies.name.clone());
    let name = Name::parse(&typed.unwrap_or_default())?;
    let request = fingerprint(&client, &fields)?;
    let size =
        table_size(0, fields.file("deck")?.as_ref().or(app.card_file.as_ref()).map_or(0, Vec::len));
    let (shared, lane) = (Arc::clone(app), client.account.lane(size));
    lane.admit()?;
    let table =
        lane.run(move || Ok((game.new_table)(&fields, shared.card_file.as_deref())?)).await?;
    let warnings = table.deck_notes.clone();
    let code = app.database.create(table, request, &client.account).await?;
    if client.wants_json {
        let made = json!({"table": code.as_str(), "warnings": warnings});
        return Ok(client.reply(code, StatusCode::CREATED, made));
    }
    // A person who makes a table in a browser means to sit at it.
    take_seat(&Visit::new(app, client, code).await?, &Fields::from_query(None), name).await
}

/// The same for a repeat. A page may be gone back to and sent with other choices, which is none.
fn fingerprint(client: &Client, fields: &Fields) -> Result<Option<TokenHash>> {
    let key = client.cookies.key.as_ref().filter(|_| !client.wants_json).map(|key| key.hash().0);
    let choices = BuildHasherDefault::<DefaultHasher>::new().hash_one((key, fields));
    Ok(request_id(fields)?.map(|id| id.derive(&choices.to_string()).hash()))
}

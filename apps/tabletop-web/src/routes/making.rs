//! Making a table.

use super::client::{Client, html_response};
use super::{fields::Fields, seats::take_seat, visit::no_such_table};
use crate::app::App;
use crate::game::{Start, WebGame, with_game};
use crate::pages;
use crate::refusal::{Refusal, Result};
use crate::table::{Meta, clean_name};
use axum::Extension;
use axum::extract::{Path, State};
use axum::http::StatusCode;
use axum::response::Response;
use serde_json::{Map, Value, json};
use std::sync::Arc;
use tabletop_session::{HUMAN, Seating};

pub(super) async fn form(
    Extension(client): Extension<Client>,
    Path(game): Path<String>,
) -> Result<Response> {
    let page = with_game!(&*game, G => pages::new_table::<G>(&client.links));
    page.map(html_response).ok_or_else(|| Refusal::not_found("there is no such game"))
}

pub(super) async fn create(
    State(app): State<Arc<App>>,
    Extension(client): Extension<Client>,
    fields: Fields,
) -> Result<Response> {
    // Refused tables count too, as reading a deck is work.
    if !app.new_tables.count(client.address) {
        return Err(Refusal::too_many(
            "too many tables were made from your address; wait a minute",
        ));
    }
    let made =
        with_game!(&*fields.text("game")?, G => create_for::<G>(&app, &client, &fields).await);
    made.unwrap_or_else(|| Err(Refusal::invalid("\"game\" must be marble or wgg")))
}

async fn create_for<G: WebGame>(app: &App, client: &Client, fields: &Fields) -> Result<Response> {
    let mut players = fields.list("seats");
    if players.is_empty() && fields.json("seats").is_none() {
        let bot = Some(fields.text("bot")?).filter(|bot| !bot.is_empty());
        players = vec![bot.unwrap_or("greedy".into()); G::SEATS];
        players[0] = HUMAN.into();
    }
    let seating = Seating::new(G::roster(), players).map_err(Refusal::invalid)?;
    if seating.people().next().is_none() {
        return Err(Refusal::invalid("at least one seat must be human"));
    }
    let card_file = match (fields.file("deck")?, G::HAS_DECK) {
        (Some(_), false) => return Err(Refusal::invalid("this game has no deck")),
        (uploaded, _) => uploaded.or_else(|| app.card_file.clone().filter(|_| G::HAS_DECK)),
    };
    let start = Start { rules: rules(fields).to_string(), card_file };
    let checked = tokio::task::spawn_blocking(move || G::first(&start).map(|_| start)).await;
    let start = checked.map_err(Refusal::invalid)??;
    let seed = fields.get("seed", "a whole number from 0 to 2^64 - 1")?;
    let meta = Meta::new(seating.players(), fields.flag("hints")?, seed);
    let name = clean_name(&fields.text("name")?)?;

    let code = app
        .tables
        .services
        .database
        .create(meta.row(G::NAME, false), start, app.max_tables)
        .await?;
    let created = client.reply(code, StatusCode::CREATED, json!({"table": code.as_str()}));
    if client.wants_json {
        return Ok(created);
    }
    // A person who makes a table in a browser means to sit at it.
    let table = app.tables.find(code).await?.ok_or_else(no_such_table)?;
    let (_, token) = take_seat(&table, name).await?;
    Ok(client.remember(code, &token, created))
}

/// The settings as JSON. A form has a field `rules.KEY` for each, with a list as numbers in a row.
fn rules(fields: &Fields) -> Value {
    let Fields::Form(form) = fields else {
        return fields.json("rules").cloned().unwrap_or(json!({}));
    };
    let value = |word: &str| word.parse::<i64>().map_or_else(|_| word.into(), Value::from);
    let setting = |(name, text): &(String, Vec<u8>)| {
        // A phone's keyboard may give a true minus sign.
        let text = String::from_utf8_lossy(text).replace('−', "-");
        let mut values: Vec<_> =
            text.split([' ', ',']).filter(|word| !word.is_empty()).map(value).collect();
        let setting = if values.len() > 1 { values.into() } else { values.pop()? };
        Some((name.strip_prefix("rules.")?.to_owned(), setting))
    };
    form.iter().filter_map(setting).collect::<Map<_, _>>().into()
}

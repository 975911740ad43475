//! What can be taken away from a table: its finished games, and its deck.

use super::client::html_response;
use super::{fields::Fields, visit::Visit};
use crate::app::App;
use crate::game::WebGame;
use crate::pages::{self, Draw};
use crate::refusal::{Refusal, Result};
use crate::table::Snapshot;
use crate::tables::with_table;
use axum::extract::{Path, RawQuery, State};
use axum::http::header::{CONTENT_DISPOSITION, CONTENT_TYPE};
use axum::response::{IntoResponse, Response};
use std::sync::Arc;
use tabletop_session::RecordedSeries;

pub(super) async fn record(State(app): State<Arc<App>>, visit: Visit) -> Result<Response> {
    let finished = with_table!(visit.table, table => table.feeds.latest(None).finished_games());
    let record = app.tables.services.database.record(visit.code, 1..=finished).await?;
    Ok(download(&format!("{}.jsonl", visit.code), "application/x-ndjson", record.into()))
}

pub(super) async fn replay(
    State(app): State<Arc<App>>,
    Path((_, number)): Path<(String, u32)>,
    RawQuery(query): RawQuery,
    visit: Visit,
) -> Result<Response> {
    let step = Fields::from_query(query).get("step", "a number")?;
    with_table!(visit.table, table => {
        replay_of(&app, &visit, &table.feeds.latest(None), number, step.unwrap_or(1)).await
    })
}

async fn replay_of<G: Draw>(
    app: &App,
    visit: &Visit,
    table: &Snapshot<G>,
    number: u32,
    step: usize,
) -> Result<Response> {
    if !(1..=table.finished_games()).contains(&number) {
        return Err(Refusal::not_found("a game can be replayed only when it is over"));
    }
    let record = app.tables.services.database.record(visit.code, number..=number).await?;
    let series = RecordedSeries::<G>::read(record.as_bytes())
        .map_err(|why| Refusal::damaged(visit.code, why))?;
    Ok(html_response(pages::replay(&visit.client.links, table, number, &series.last, step)))
}

pub(super) async fn card_file(State(app): State<Arc<App>>, visit: Visit) -> Result<Response> {
    let start = app.tables.services.database.start(visit.code).await?;
    let file = with_table!(visit.table, table => table.game().await?.card_file(&start));
    let file = file.ok_or_else(|| Refusal::not_found("this game has no deck"))?;
    Ok(download("GameCards.dat", "application/octet-stream", file))
}

fn download(name: &str, media: &str, content: Vec<u8>) -> Response {
    let disposition = format!("attachment; filename=\"{name}\"");
    ([(CONTENT_TYPE, media), (CONTENT_DISPOSITION, &disposition)], content).into_response()
}

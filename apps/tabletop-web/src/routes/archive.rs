//! What can be taken away from a table: its finished games, a review of one, and its deck.

use super::client::{html_response, json_response};
use super::{fields::Fields, visit::Visit};
use crate::app::App;
use crate::game::WebGame;
use crate::pages::Draw;
use crate::refusal::{Refusal, Result};
use crate::table::Snapshot;
use crate::tables::with_table;
use crate::{json, pages};
use axum::extract::{Path, RawQuery, State};
use axum::http::StatusCode;
use axum::http::header::{CONTENT_DISPOSITION, CONTENT_TYPE};
use axum::response::{IntoResponse, Response};
use std::sync::Arc;
use tabletop::{Seat, record::Recorded};
use tabletop_session::{RecordedSeries, Review};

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
    let fields = Fields::from_query(query);
    let step = fields.get("step", "a number")?.unwrap_or(1);
    let seen_by = fields.get("as", "a seat's number")?.map(Seat::new);
    with_table!(visit.table, table => {
        let table = table.feeds.latest(visit.seat);
        if seen_by.is_some_and(|seat| seat.index() >= table.players.len()) {
            return Err(Refusal::invalid("there is no such seat"));
        }
        let game = finished_game(&app, &table, number).await?;
        Ok(html_response(pages::replay(&visit.client.links, &table, number, &game, step, seen_by)))
    })
}

pub(super) async fn review(
    State(app): State<Arc<App>>,
    Path((_, number)): Path<(String, u32)>,
    visit: Visit,
) -> Result<Response> {
    with_table!(visit.table, table => review_of(&app, &visit, &table.feeds.latest(None), number).await)
}

async fn review_of<G: Draw>(
    app: &App,
    visit: &Visit,
    table: &Snapshot<G>,
    number: u32,
) -> Result<Response> {
    let (seat, game) = (visit.seated()?, finished_game(app, table, number).await?);
    if !app.reviews.count(visit.client.address) {
        return Err(Refusal::too_many(
            "too many reviews were asked for from your address; wait a minute",
        ));
    }
    // The thread holds the turn, as it goes on even if the client leaves.
    let turn = Arc::clone(&app.reviewer).lock_owned().await;
    let reviewed = tokio::task::spawn_blocking(move || {
        let _turn = turn;
        Review::<G::Narrator>::new(&game.header, &game.moves, seat, &G::roster())
    });
    let review = reviewed.await.map_err(|panic| Refusal::damaged(visit.code, panic))?;
    let review = review.map_err(|why| Refusal::damaged(visit.code, why))?;
    Ok(match visit.client.wants_json {
        true => json_response(StatusCode::OK, json::review(&review)),
        false => {
            html_response(pages::review(&visit.client.links, visit.code, number, seat, &review))
        }
    })
}

async fn finished_game<G: WebGame>(
    app: &App,
    table: &Snapshot<G>,
    number: u32,
) -> Result<Recorded<G>> {
    if !(1..=table.finished_games()).contains(&number) {
        return Err(Refusal::not_found("a game can be replayed or reviewed only when it is over"));
    }
    let record = app.tables.services.database.record(table.code, number..=number).await?;
    let series = RecordedSeries::read(record.as_bytes());
    Ok(series.map_err(|why| Refusal::damaged(table.code, why))?.last)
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

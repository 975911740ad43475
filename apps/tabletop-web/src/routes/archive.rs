//! What can be taken away from a table: its finished games, a review of one, and its deck.

use super::client::{html_response, json_response};
use super::visit::Visit;
use crate::app::App;
use crate::error::{HttpError, Result};
use axum::extract::{Path, RawQuery, State};
use axum::http::StatusCode;
use axum::http::header::{CONTENT_DISPOSITION, CONTENT_TYPE};
use axum::response::{Html, IntoResponse, Response};
use std::sync::Arc;
use tabletop_pages::{error::damaged, fields::Fields, stored::StoredGame};

pub(super) async fn record(State(app): State<Arc<App>>, visit: Visit) -> Result<Response> {
    let finished = visit.look().1.finished_games();
    let record = app.tables.services.database.record(visit.code, 1..=finished).await?;
    Ok(download(&format!("{}.jsonl", visit.code), "application/x-ndjson", record.into()))
}

pub(super) async fn replay(
    State(app): State<Arc<App>>,
    Path((_, number)): Path<(String, u32)>,
    RawQuery(query): RawQuery,
    visit: Visit,
) -> Result<Response> {
    let game = finished_game(&app, &visit, number).await?;
    let (standing, snapshot) = visit.look();
    let visitor = visit.client.visitor(standing);
    Ok(html_response(snapshot.replay(&visitor, (number, &game), &Fields::from_query(query))?))
}

pub(super) async fn review(
    State(app): State<Arc<App>>,
    Path((_, number)): Path<(String, u32)>,
    RawQuery(query): RawQuery,
    visit: Visit,
) -> Result<Response> {
    visit.seated()?;
    let (standing, snapshot) = visit.look();
    let game = finished_game(&app, &visit, number).await?;
    if !app.reviews.count(visit.client.address) {
        return Err(HttpError::too_many(
            "too many reviews were asked for from your address; wait a minute",
        ));
    }
    let visitor = (!visit.client.wants_json).then(|| visit.client.visitor(standing));
    // The thread holds the turn, as it goes on even if the client leaves.
    let turn = Arc::clone(&app.reviewer).lock_owned().await;
    let reviewed = tokio::task::spawn_blocking(move || {
        let _turn = turn;
        snapshot.review(visitor.as_ref(), (number, &game), &Fields::from_query(query))
    });
    let review = reviewed.await.map_err(|panic| damaged(visit.code, panic))??;
    Ok(match visit.client.wants_json {
        true => json_response(StatusCode::OK, review),
        false => Html(review).into_response(),
    })
}

async fn finished_game(app: &App, visit: &Visit, number: u32) -> Result<StoredGame> {
    if !(1..=visit.look().1.finished_games()).contains(&number) {
        return Err(HttpError::not_found(
            "a game can be replayed or reviewed only when it is over",
        ));
    }
    app.tables.services.database.game(visit.code, number).await
}

pub(super) async fn card_file(State(app): State<Arc<App>>, visit: Visit) -> Result<Response> {
    let start = app.tables.services.database.start(visit.code).await?;
    let file = visit.table.card_file(start).await?;
    let file = file.ok_or_else(|| HttpError::not_found("this game has no deck"))?;
    Ok(download("GameCards.dat", "application/octet-stream", file))
}

fn download(name: &str, media: &str, content: Vec<u8>) -> Response {
    let disposition = format!("attachment; filename=\"{name}\"");
    ([(CONTENT_TYPE, media), (CONTENT_DISPOSITION, &disposition)], content).into_response()
}

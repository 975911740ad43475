//! What can be taken away from a table: its finished games, a review of one, and its deck.

use super::{client::leased, guard::Open, visit::Visit};
use crate::app::App;
use crate::database::reading::{self, PIECE_BYTES, RecordReader};
use axum::extract::{Path, RawQuery, State};
use axum::http::header::{CONTENT_DISPOSITION, CONTENT_TYPE};
use axum::response::{IntoResponse, Response};
use axum::{Extension, body::Body};
use std::sync::Arc;
use tabletop_pages::error::{Result, not_found};
use tabletop_pages::fields::Fields;

/// A record may be far larger than memory, so each piece is read when the last has been sent.
pub(super) async fn record(
    State(app): State<Arc<App>>,
    Extension(open): Extension<Open>,
    visit: Visit,
) -> Result<Response> {
    let (account, size) = (Arc::clone(&visit.client.account), visit.table.feeds.size());
    let lease = Arc::new(account.memory(2 * (PIECE_BYTES + size))?);
    let next_piece = move |mut reader: RecordReader| {
        let _open = &open;
        let (app, account, lease) = (Arc::clone(&app), Arc::clone(&account), Arc::clone(&lease));
        let read = move || Ok((app.database.read(|db| reader.next_piece(db))?, reader));
        async move {
            let (piece, reader) = account.lane(size).run(read).await.map_err(|error| {
                tracing::error!(why = error.why, "a download was cut short");
                error.why
            })?;
            Ok::<_, String>((!piece.is_empty()).then(|| (leased(piece, lease), reader)))
        }
    };
    let reader = RecordReader::new(visit.code, visit.look().1.finished_games());
    let pieces = Body::from_stream(futures_util::stream::try_unfold(reader, next_piece));
    Ok(download(&format!("{}.jsonl", visit.code), "application/x-ndjson", pieces))
}

pub(super) async fn replay(
    State(app): State<Arc<App>>,
    Path((_, number)): Path<(String, u32)>,
    RawQuery(query): RawQuery,
    visit: Visit,
) -> Result<Response> {
    check_is_over(&visit, number)?;
    let (code, (membership, snapshot)) = (visit.code, visit.look());
    let size = app.database.look_up(move |db| reading::size(db, code, Some(number))).await?;
    let (lane, visitor) =
        (visit.client.account.lane(size.unwrap_or(0)), visit.client.visitor(membership));
    lane.admit()?;
    let page = lane.run(move || {
        let game = app.database.read(|db| reading::game(db, code, number))?;
        Ok(snapshot.replay(&visitor, (number, &game), &Fields::from_query(query))?.into_string())
    });
    visit.client.large_reply(page.await?, false)
}

pub(super) async fn review(
    State(app): State<Arc<App>>,
    Path((_, number)): Path<(String, u32)>,
    RawQuery(query): RawQuery,
    visit: Visit,
) -> Result<Response> {
    visit.seated()?;
    check_is_over(&visit, number)?;
    let (code, client, (membership, snapshot)) = (visit.code, &visit.client, visit.look());
    let visitor = (!client.wants_json).then(|| client.visitor(membership));
    client.account.heavy.admit()?;
    let review = client.account.heavy.run(move || {
        let game = app.database.read(|db| reading::game(db, code, number))?;
        snapshot.review(visitor.as_ref(), (number, &game), &Fields::from_query(query))
    });
    client.large_reply(review.await?, client.wants_json)
}

fn check_is_over(visit: &Visit, number: u32) -> Result<()> {
    match (1..=visit.look().1.finished_games()).contains(&number) {
        true => Ok(()),
        false => Err(not_found("a game can be replayed or reviewed only when it is over")),
    }
}

pub(super) async fn card_file(visit: Visit) -> Result<Response> {
    let file = visit.table.card_file(&visit.client.account).await?;
    let file = file.ok_or_else(|| not_found("this game has no deck"))?;
    let lease = visit.client.account.memory(file.len())?;
    Ok(download("GameCards.dat", "application/octet-stream", leased(file, lease).into()))
}

fn download(name: &str, media: &str, content: Body) -> Response {
    let disposition = format!("attachment; filename=\"{name}\"");
    ([(CONTENT_TYPE, media), (CONTENT_DISPOSITION, &disposition)], content).into_response()
}

//! What can be taken away from a table: its finished games, a review of one, and its deck.

use super::{client::leased, guard::Open, visit::Visit};
use crate::app::App;
use crate::database::reading::{self, PIECE_BYTES, RecordReader};
use axum::extract::{Path, State};
use axum::http::header::{CONTENT_DISPOSITION, CONTENT_TYPE};
use axum::response::{IntoResponse, Response};
use axum::{Extension, body::Body, http::Uri};
use std::sync::Arc;
use tabletop_pages::error::{Result, not_found};
use tabletop_pages::fields::Fields;
use tabletop_pages::finished::{LookBack, Wanted, check_is_over};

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
    let reader = RecordReader::new(visit.code, visit.look().1.table().finished_games);
    let pieces = Body::from_stream(futures_util::stream::try_unfold(reader, next_piece));
    Ok(download(&format!("{}.jsonl", visit.code), "application/x-ndjson", pieces))
}

pub(super) async fn look_back(
    State(app): State<Arc<App>>,
    Path((_, number)): Path<(String, u32)>,
    uri: Uri,
    visit: Visit,
) -> Result<Response> {
    let (code, client, (membership, snapshot)) = (visit.code, &visit.client, visit.look());
    let wanted = match (uri.path().ends_with("/review"), client.wants_json) {
        (false, _) => Wanted::Replay,
        (true, false) => Wanted::Review,
        (true, true) => Wanted::ReviewAsJson,
    };
    if wanted != Wanted::Replay && snapshot.table().person(membership).is_none() {
        visit.seated()?;
    }
    check_is_over(number, snapshot.table().finished_games)?;
    let size = app.database.look_up(move |db| reading::size(db, code, Some(number))).await?;
    let lane = if wanted == Wanted::Replay {
        client.account.lane(size.unwrap_or(0))
    } else {
        &client.account.heavy
    };
    if wanted == Wanted::Replay { lane.admit() } else { lane.admit_patiently() }?;
    let (visitor, query) =
        (client.visitor(membership), Fields::from_query(uri.query().map(String::from)));
    let drawn = lane.run(move || {
        let (table, game) =
            (snapshot.table(), app.database.read(|db| reading::game(db, code, number))?);
        let asked = LookBack {
            visitor: &visitor,
            table: Some(table),
            games: table.finished_games,
            number,
            game,
            query: &query,
            wanted,
        };
        app.catalog.look_back(table.game, &asked)
    });
    client.large_reply(drawn.await?, wanted == Wanted::ReviewAsJson)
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

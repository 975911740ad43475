//! The front page, and the ways from it to a table.

use super::client::{Client, html_response};
use super::visit::no_such_table;
use crate::app::App;
use crate::error::Result;
use crate::limits::TABLES_PER_BROWSER;
use axum::Extension;
use axum::extract::{Path, RawQuery, State};
use axum::response::{Redirect, Response};
use std::sync::Arc;
use tabletop_pages::code::Code;
use tabletop_pages::html::{self, OwnTable};
use tabletop_pages::{fields::Fields, meta::Meta};

pub(super) async fn home(
    State(app): State<Arc<App>>,
    Extension(client): Extension<Client>,
) -> Response {
    let mut own = Vec::new();
    for (code, token) in client.cookies.iter().rev().take(TABLES_PER_BROWSER) {
        // A table that cannot be read is left out, and does not spoil the page.
        if let Ok(Some(row)) = app.tables.services.database.summary(*code).await
            && let Ok(meta) = serde_json::from_str::<Meta>(&row.meta)
            && meta.seat_of(&token.hash()).is_some()
        {
            own.push(OwnTable {
                code: *code,
                game: row.game,
                names: meta.seats.into_iter().filter_map(|seat| seat.name).collect(),
                has_begun: meta.game_number > 0,
                is_over: row.finished,
            });
        }
    }
    html_response(html::home(&client.links, &app.tables.services.catalog, &own))
}

pub(super) async fn join(client: Extension<Client>, RawQuery(query): RawQuery) -> Result<Redirect> {
    let typed = Fields::from_query(query).text("code")?;
    // People paste whole links too.
    short_link(client, Path(typed.rsplit('/').next().unwrap_or("").into())).await
}

pub(super) async fn short_link(
    Extension(client): Extension<Client>,
    Path(code): Path<String>,
) -> Result<Redirect> {
    Ok(Redirect::to(&client.links.table(Code::parse(&code).ok_or_else(no_such_table)?, "")))
}

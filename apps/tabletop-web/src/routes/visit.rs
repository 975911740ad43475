//! The table that a request names, and the seat that the client has there.

use super::client::Client;
use crate::app::App;
use crate::error::{HttpError, Result};
use crate::table::Table;
use axum::extract::FromRequestParts;
use axum::http::{StatusCode, request::Parts};
use std::sync::Arc;
use tabletop::Seat;
use tabletop_pages::request::{Request, SeatRequest};
use tabletop_pages::{code::Code, holder::Credentials, meta::Standing, snapshot::Snapshot};

pub(super) struct Visit {
    pub(super) client: Client,
    pub(super) code: Code,
    pub(super) table: Arc<Table>,
    pub(super) credentials: Credentials,
}

impl FromRequestParts<Arc<App>> for Visit {
    type Rejection = HttpError;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Self> {
        let client = parts.extensions.remove::<Client>().expect("the guard has added it");
        // Every route that has a table is /tables/CODE or under it.
        let code =
            parts.uri.path().split('/').nth(2).and_then(Code::parse).ok_or_else(no_such_table)?;
        Self::new(app, client, code).await
    }
}

impl Visit {
    pub(super) async fn new(app: &App, client: Client, code: Code) -> Result<Self> {
        let table = app.tables.find(code).await?;
        let credentials = client.credentials(code);
        let standing = table.as_ref().map(|table| table.feeds.standing(&credentials));
        let is_stranger = standing.is_none_or(|standing| standing == Standing::Stranger);
        // A right guess waits like a wrong one, or the wait would tell them apart.
        if is_stranger {
            let slowed =
                || HttpError::too_many("too many unknown tables were asked for; wait a minute");
            let wait = app.wrong_codes.wait(client.address).ok_or_else(slowed)?;
            if !wait.is_zero() {
                tokio::time::sleep(wait).await;
            }
        }
        let Some(table) = table else {
            app.wrong_codes.count(client.address);
            return Err(no_such_table());
        };
        match client.bearer.is_some() && is_stranger {
            true => Err(not_your_seat()),
            false => Ok(Self { client, code, table, credentials }),
        }
    }

    /// What the client is to the table now, and what they may see.
    pub(super) fn look(&self) -> (Standing, Arc<dyn Snapshot>) {
        self.table.feeds.look(&self.credentials)
    }

    /// The client's seat, for a request that needs one.
    pub(super) fn seated(&self) -> Result<Seat> {
        match self.look().0 {
            Standing::Seated(seat) => Ok(seat),
            Standing::Departed(_) => Err(HttpError::forbidden("you no longer have a seat here")),
            _ if self.credentials.token.is_some() => Err(not_your_seat()),
            _ => Err(HttpError::new(StatusCode::UNAUTHORIZED, "this needs a seat at the table")),
        }
    }

    pub(super) async fn ask(&self, request: SeatRequest) -> Result<()> {
        self.seated()?;
        self.table.change(self.credentials.clone(), Request::Seated(request)).await
    }
}

pub(super) fn no_such_table() -> HttpError {
    HttpError::not_found("no table has that code")
}

pub(super) fn not_your_seat() -> HttpError {
    HttpError::forbidden("that token is not for a seat at this table")
}

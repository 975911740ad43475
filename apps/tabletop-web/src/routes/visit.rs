//! The table that a request names, and the seat that the client has there.

use super::client::Client;
use crate::app::App;
use crate::table::LiveTable;
use axum::extract::FromRequestParts;
use axum::http::{Uri, request::Parts};
use std::sync::Arc;
use tabletop::Seat;
use tabletop_pages::error::{ErrorKind, RequestError, Result, forbidden, not_found, too_many};
use tabletop_pages::request::Request;
use tabletop_pages::{code::Code, drawing::Snapshot, holder::Credentials, room::Membership};

pub(super) struct Visit {
    pub(super) client: Client,
    pub(super) code: Code,
    pub(super) table: Arc<LiveTable>,
    pub(super) credentials: Credentials,
}

impl FromRequestParts<Arc<App>> for Visit {
    type Rejection = RequestError;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Self> {
        let client = parts.extensions.get::<Client>().expect("the guard has added it").clone();
        Self::new(app, client, code_in(&parts.uri).ok_or_else(no_such_table)?).await
    }
}

impl Visit {
    pub(super) async fn new(app: &Arc<App>, client: Client, code: Code) -> Result<Self> {
        let account = &client.account;
        let table = app.tables.find(code, account).await?;
        let credentials = client.credentials(code);
        let membership = table.as_ref().map(|table| table.feeds.membership(&credentials));
        let is_stranger = membership.is_none_or(|membership| membership == Membership::Stranger);
        // A right guess is refused like a wrong one, or that would tell them apart.
        if is_stranger && !account.wrong_codes.has_one() && !account.guesses.take_one() {
            return Err(too_many("too many unknown tables were asked for; wait a minute"));
        }
        let Some(table) = table else {
            account.wrong_codes.take_one();
            return Err(no_such_table());
        };
        account.lane(table.feeds.size()).admit()?;
        if membership.and_then(Membership::seat).is_some() {
            table.feeds.set_payer(account);
        }
        match client.bearer.is_some() && is_stranger {
            true => Err(not_your_seat()),
            false => Ok(Self { client, code, table, credentials }),
        }
    }

    /// What the client is to the table now, and what they may see.
    pub(super) fn look(&self) -> (Membership, Arc<dyn Snapshot>) {
        self.table.feeds.look(&self.credentials)
    }

    /// The client's seat, for a request that needs one.
    pub(super) fn seated(&self) -> Result<Seat> {
        match self.look().0 {
            Membership::Seated(seat) => Ok(seat),
            Membership::Admitted(_) => Err(forbidden("you play from the next game")),
            Membership::Departed(..) | Membership::Displaced(_) => {
                Err(forbidden("you no longer have a seat here"))
            }
            _ if self.credentials.token.is_some() => Err(not_your_seat()),
            _ => Err(ErrorKind::Unauthorized.because("this needs a seat at the table")),
        }
    }

    pub(super) async fn change(&self, by: Credentials, request: Request) -> Result<()> {
        self.table.change(&self.client.account, by, request).await
    }

    /// Draws a page or JSON of the table, which takes longer the larger that is.
    pub(super) async fn draw(
        &self,
        draw: impl FnOnce() -> String + Send + 'static,
    ) -> Result<String> {
        self.client.account.work(self.table.feeds.size(), || Ok(draw())).await
    }
}

/// Every route that has a table is /tables/CODE or under it.
pub(super) fn code_in(uri: &Uri) -> Option<Code> {
    Code::parse(uri.path().strip_prefix("/tables/")?.split('/').next()?)
}

pub(super) fn no_such_table() -> RequestError {
    not_found("no table has that code")
}

pub(super) fn not_your_seat() -> RequestError {
    forbidden("that token is not for a seat at this table")
}

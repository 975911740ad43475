//! The table that is being played at.

use crate::saved::Saved;
use std::{sync::Arc, time::Duration};
use tabletop::Seat;
use tabletop_pages::error::{Result, invalid};
use tabletop_pages::holder::{Browser, Credentials, Holder, TokenHash};
use tabletop_pages::pacing::{Due, Pacing, Tempo};
use tabletop_pages::referee::{Context, Referee};
use tabletop_pages::request::Request;
use tabletop_pages::{catalog::Catalog, code::Code, name::Name};
use tabletop_pages::{drawing::Snapshot, snapshot::Delays};

/// The one person always has this seat.
pub(crate) const SEAT: Seat = Seat::new(0);

pub(crate) struct OpenTable {
    pub(crate) code: Code,
    pub(crate) referee: Box<dyn Referee>,
    pacing: Pacing,
}

impl OpenTable {
    pub(crate) fn restore(
        code: Code,
        saved: &Saved,
        catalog: &Catalog,
        tempo: Tempo,
    ) -> Result<Self> {
        let referee = catalog.restore(code, saved.table()?, new_seed)?;
        Ok(Self { code, referee, pacing: Pacing::new(tempo) })
    }

    pub(crate) fn sit(&mut self, name: Option<Name>, context: &Context) -> Result<()> {
        let browser = Browser { key: TokenHash::default(), salt: String::new() };
        let holder = Holder { token: token(), browser: Some(browser) };
        self.apply(Request::Sit { holder, name }, context)?;
        let room = self.referee.room();
        match room.is_waiting() || !room.seats[SEAT].is_person() {
            true => Err(invalid("here you have the first seat, and bots have the others")),
            false => Ok(()),
        }
    }

    pub(crate) fn apply(&mut self, request: Request, context: &Context) -> Result<()> {
        self.referee.apply(&Credentials::of_token(token()), request, context)
    }

    /// How long the bots have yet to pause, if it is their turn.
    pub(crate) fn bots_pause(&mut self, now: Duration) -> Option<Duration> {
        self.pacing.update(self.referee.status(), now);
        let (_, at) = self.pacing.next().filter(|&(due, _)| due == Due::Bots)?;
        Some(at.saturating_sub(now))
    }

    pub(crate) fn snapshot(&self) -> Arc<dyn Snapshot> {
        self.referee.snapshot(Some(SEAT), Delays::default())
    }
}

/// It need be no secret, as nobody else can come here.
fn token() -> TokenHash {
    TokenHash("own".into())
}

pub(crate) fn new_seed() -> u64 {
    getrandom::u64().expect("every browser with WebAssembly has random numbers")
}

//! A game that is over, and so can be replayed and reviewed.

use crate::error::{Result, invalid};
use crate::log_view::{LogView, StandIn};
use crate::{snapshot::Player, stored::StoredGame};
use tabletop::{Interactive, Log, Seat, Viewer};
use tabletop_session::{HUMAN, Review};
use tabletop_text::Narrator;

/// One that was opened from a record may have stopped before its end.
pub(crate) struct FinishedGame<G: Interactive> {
    pub(crate) number: u32,
    pub(crate) log: Log<G>,
    pub(crate) stand_ins: Vec<StandIn>,
}

impl<G: Interactive> FinishedGame<G> {
    pub(crate) fn read(number: u32, game: &StoredGame) -> anyhow::Result<Self> {
        let log = game.read()?;
        Ok(Self { number, stand_ins: StandIn::at(&game.stand_ins(), &log), log })
    }

    /// Who played, as far as its header says.
    pub(crate) fn players(&self) -> Vec<Player> {
        let seats = self.log.header().seats.as_deref().unwrap_or_default();
        let bot = |seat| seats.get(seat).filter(|&player| player != HUMAN).cloned();
        (0..G::SEATS).map(|seat| Player { bot: bot(seat), ..Player::default() }).collect()
    }

    pub(crate) fn seen_by(&self, viewer: Viewer) -> LogView<G> {
        LogView::new(self.number, self.log.clone(), &self.stand_ins, viewer)
    }

    /// What `viewer` had been told after this many moves.
    pub(crate) fn seen_after(&self, moves: usize, viewer: Viewer) -> LogView<G> {
        LogView::new(self.number, self.log.up_to(moves), &self.stand_ins, viewer)
    }

    /// How many of the seat's moves a bot made.
    pub(crate) fn stand_ins_for(&self, seat: Seat) -> usize {
        self.stand_ins.iter().filter(|stand_in| stand_in.seat == seat).count()
    }

    pub(crate) fn review<N: Narrator<Game = G>>(&self, seat: Seat) -> Result<Review<N>> {
        if !N::roster().has_advisor() {
            return Err(invalid("this game has no advisor to judge your choices"));
        }
        let unjudged = Vec::from_iter(self.stand_ins.iter().map(|stand_in| stand_in.position));
        Review::new(&self.log, seat, &unjudged).map_err(invalid)
    }
}

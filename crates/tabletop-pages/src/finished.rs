//! A game that is over, and so can be replayed and reviewed.

use crate::error::{Result, damaged, invalid};
use crate::history::{History, Story};
use crate::snapshot::{Numbered, Player};
use crate::{GameOf, WebGame};
use tabletop::{Game, Move, Seat, Viewer, record::Recorded};
use tabletop_session::{HUMAN, Review};
use tabletop_text::Narrator;

pub(crate) struct FinishedGame<W: WebGame> {
    pub(crate) number: u32,
    recorded: Recorded<GameOf<W>>,
    stand_ins: Vec<usize>,
}

impl<W: WebGame> FinishedGame<W> {
    pub(crate) fn read((number, game): Numbered) -> Result<Self> {
        Ok(Self { number, recorded: game.read().map_err(damaged)?, stand_ins: game.stand_ins() })
    }

    /// A game from a record, which may have stopped before its end.
    pub(crate) fn new(number: u32, recorded: Recorded<GameOf<W>>) -> Self {
        Self { number, recorded, stand_ins: Vec::new() }
    }

    /// Who played, as far as its header says.
    pub(crate) fn players(&self) -> Vec<Player> {
        let seats = self.recorded.header.seats.as_deref().unwrap_or_default();
        let bot = |seat| seats.get(seat).filter(|&player| player != HUMAN).cloned();
        (0..GameOf::<W>::SEATS).map(|seat| Player { bot: bot(seat), ..Player::default() }).collect()
    }

    pub(crate) fn move_count(&self) -> usize {
        self.recorded.moves.len()
    }

    /// What `viewer` had been told after this many moves.
    pub(crate) fn story(&self, moves: usize, viewer: Viewer) -> Story<GameOf<W>> {
        let moves = &self.recorded.moves[..moves];
        History::new(self.number, &self.recorded.header, moves, &self.stand_ins).told_to(viewer)
    }

    /// How many of the seat's moves a bot made.
    pub(crate) fn stand_ins_for(&self, seat: Seat) -> usize {
        let moves = self.stand_ins.iter().filter_map(|&at| self.recorded.moves.get(at));
        moves.filter(|played| matches!(played, Move::Seat(mover, _) if *mover == seat)).count()
    }

    pub(crate) fn review(&self, seat: Seat) -> Result<Review<W::Narrator>> {
        let (Recorded { header, moves, .. }, roster) = (&self.recorded, W::Narrator::roster());
        if !roster.has_advisor() {
            return Err(invalid("this game has no advisor to judge your choices"));
        }
        Review::without(&self.stand_ins, header, moves, seat, &roster).map_err(invalid)
    }
}

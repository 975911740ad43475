//! What a seat knows, which in this game is everything on the table.

mod json;

use crate::board::{Board, host_after};
use crate::{Action, Decision, Element, Hand, HandSlot, Illegal, Rules};
use tabletop::{Outcome, Seat};

/// The table as one seat, or a spectator, sees it. Cards are only their powers here.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct View {
    pub(crate) board: Board,
    pub(crate) seat: Option<Seat>,
}

impl View {
    /// Whose view this is: `None` for a spectator's.
    pub fn seat(&self) -> Option<Seat> {
        self.seat
    }

    /// The settings.
    pub fn rules(&self) -> &Rules {
        &self.board.rules
    }

    /// What this seat must decide now: `None` when it is not its turn.
    #[inline]
    pub fn asked(&self) -> Option<Decision> {
        let decision = if self.board.pillar.is_none() { Decision::Pillar } else { Decision::Send };
        self.board.is_due(self.seat?).then_some(decision)
    }

    /// The round, counted from 1. Once the game is over, the last one.
    pub fn round(&self) -> u32 {
        self.board.rounds + u32::from(self.outcome().is_none())
    }

    /// How the game ended, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        self.board.outcome
    }

    /// Who hosts [`round`](Self::round).
    pub fn host(&self) -> Seat {
        host_after(self.round() - 1)
    }

    /// This round's pillar, once it is chosen. Once the game is over, the last one.
    pub fn pillar(&self) -> Option<Element> {
        self.board.pillar
    }

    /// By seat, the card sent in this round. Once the game is over, the last ones.
    pub fn sent(&self) -> [Option<HandSlot>; 2] {
        self.board.sent
    }

    /// By seat, the cards' powers now: all 0 before the deal.
    pub fn hands(&self) -> &[Hand; 2] {
        &self.board.hands
    }

    /// Whether the game would accept `action` from this seat now, and if not, why.
    ///
    /// The error is the rule that the move would break.
    #[inline]
    pub fn check(&self, action: Action) -> Result<(), Illegal> {
        self.board.check(self.seat.ok_or(Illegal::NotYourTurn)?, action)
    }

    #[inline]
    pub(crate) fn legal_moves(&self) -> &'static [Action] {
        if self.asked().is_some() { self.board.legal() } else { &[] }
    }
}

//! What a seat may know. A view is a copy of the public board and of one seat's own notes, so a
//! secret has no way into it.

mod json;

use crate::board::{Board, Notes, Pick, Swap};
use crate::{Action, Card, Decision, Illegal, Pair, Role, Rules, SEATS, Slot, legal};
use tabletop::{Outcome, Seat};

/// All that one seat, or a spectator, may know of the present state. What happened in earlier
/// rounds is in the events.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct View {
    pub(crate) board: Board,
    pub(crate) notes: Notes,
    pub(crate) seat: Option<Seat>,
    pub(crate) asked: Option<Decision>,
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
        self.asked
    }

    /// The round, counted from 1. Once the game is over, the last one.
    pub fn round(&self) -> u32 {
        self.board.rounds + u32::from(self.board.ending.is_none())
    }

    /// How the game ended, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        self.board.ending.map(|(outcome, _)| outcome)
    }

    /// This seat's role: `None` for a spectator, or before the deal.
    pub fn role(&self) -> Option<Role> {
        self.notes.role
    }

    /// Every seat's role, once the game is over.
    pub fn roles(&self) -> Option<[Role; 4]> {
        self.board.ending.map(|(_, roles)| roles)
    }

    /// Each seat's marbles.
    pub fn marbles(&self) -> [u32; 4] {
        self.board.marbles
    }

    /// The seats whose turns have begun in this round, first to last.
    pub fn turns(&self) -> &[Seat] {
        self.board.turns.begun()
    }

    /// As much of the order as this seat knows: all of it for the Gambler who chose it.
    pub fn order(&self) -> &[Seat] {
        self.notes.order.as_ref().map_or(self.turns(), |order| order)
    }

    /// The targets, for the Gambler who chose them.
    pub fn targets(&self) -> Option<Pair<Seat>> {
        self.notes.targets
    }

    /// The card in each slot as it was placed, for the Master, who is not told of the swap.
    pub fn placed(&self) -> Option<[Card; 7]> {
        self.notes.placed
    }

    /// The swap, for the Seer who made it.
    pub fn swapped(&self) -> Option<Swap> {
        self.notes.swapped
    }

    /// The unpicked slots, in ascending order.
    #[inline]
    pub fn open_slots(&self) -> &'static [Slot] {
        legal::open_slots(self.board.turns.open)
    }

    /// What each seat has picked in this round.
    pub fn picks(&self) -> [Option<Pick>; 4] {
        *self.board.turns.picks()
    }

    /// Who picked `slot` in this round.
    pub fn picked_by(&self, slot: Slot) -> Option<Seat> {
        SEATS.into_iter().find(|&seat| self.picks()[seat].is_some_and(|p| p.slot == slot))
    }

    /// By slot, the multiplier that this seat last saw there in this round. What the Master saw
    /// can be out of date, because it is not told of the swap.
    #[inline]
    pub fn multipliers(&self) -> [Option<i16>; 7] {
        let placed = self.placed().map(|cards| cards.map(|c| Some(self.rules().multiplier(c))));
        // Indexing by a `Slot` would borrow the array, and the compiler would then copy it to
        // return it. The bots call this for every decision, so that copy is worth avoiding.
        let mut seen = placed.unwrap_or_default();
        if let Some(Swap { slots, multipliers }) = self.swapped() {
            for (slot, multiplier) in slots.both().into_iter().zip(multipliers) {
                seen[slot.index()] = Some(multiplier);
            }
        }
        for pick in self.board.turns.picks().iter().flatten() {
            seen[pick.slot.index()] = Some(pick.multiplier);
        }
        seen
    }

    /// Whether the game would accept `action` from this seat now, and if not, why.
    ///
    /// The error is the rule that the move would break.
    pub fn check(&self, action: Action) -> Result<(), Illegal> {
        match self.seat.zip(self.asked) {
            None => Err(Illegal::NotYourTurn),
            Some((_, asked)) if asked == action.decision() => self.board.turns.check(action),
            Some((seat, asked)) => Err(Illegal::WrongDecision(seat, asked)),
        }
    }

    #[inline]
    pub(crate) fn legal_moves(&self) -> &'static [Action] {
        legal::moves(self.asked, self.board.turns.open)
    }
}

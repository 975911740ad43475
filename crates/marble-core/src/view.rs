//! What a seat may know. A view is a copy of the public board and of one seat's own notes, so a
//! secret has no way into it.

mod json;

use crate::pieces::Slots;
use crate::{
    Action, Card, Decision, Illegal, Pair, Role, Rules, SEATS, Slot, pieces::is_permutation,
};
use serde::{Deserialize, Serialize};
use tabletop::{Outcome, Seat};

/// A slot that has been picked, and what was announced.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pick {
    /// The slot.
    pub slot: Slot,
    /// What its card carries.
    pub multiplier: i16,
}

impl Pick {
    /// The marbles for whoever holds this card at settling.
    pub const fn reward(self) -> i32 {
        self.slot.reward(self.multiplier)
    }
}

/// What the Seer did and saw.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Swap {
    /// The two slots.
    pub slots: Pair<Slot>,
    /// What lies in them after the swap.
    pub multipliers: [i16; 2],
}

/// What everyone knows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Board {
    pub(crate) rules: Rules,
    /// Completed rounds.
    pub(crate) rounds: u32,
    pub(crate) marbles: [u32; 4],
    pub(crate) turns: Turns,
    pub(crate) ending: Option<(Outcome, [Role; 4])>,
}

/// The public part of the round in progress.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Turns {
    /// Only the first `begun` mean anything.
    seats: [Seat; 4],
    begun: u8,
    pub(crate) open: Slots,
    /// By seat.
    picks: [Option<Pick>; 4],
}

impl Turns {
    pub(crate) const NONE: Self =
        Self { seats: SEATS, begun: 0, open: Slots::ALL, picks: [None; 4] };

    #[inline]
    pub(crate) fn begun(&self) -> &[Seat] {
        &self.seats[..usize::from(self.begun)]
    }

    #[inline]
    pub(crate) fn picks(&self) -> &[Option<Pick>; 4] {
        &self.picks
    }

    #[inline]
    pub(crate) fn begin(&mut self, seat: Seat) {
        self.seats[usize::from(self.begun)] = seat;
        self.begun += 1;
    }

    #[inline]
    pub(crate) fn announce(&mut self, seat: Seat, pick: Pick) {
        self.picks[seat.index()] = Some(pick);
        self.open.remove(pick.slot);
    }

    /// The rules for an action of the right kind from the right seat. All are public knowledge.
    #[inline(always)]
    pub(crate) fn check(&self, action: Action) -> Result<(), Illegal> {
        let require = |holds: bool, why| if holds { Ok(()) } else { Err(why) };
        let open = |slot| require(self.open.contains(slot), Illegal::AlreadyPicked(slot));
        match action {
            Action::Place(cards) => {
                require(is_permutation(cards.map(Card::index)), Illegal::NotEveryCard)
            }
            Action::Order(seats) => {
                require(is_permutation(seats.map(Seat::index)), Illegal::NotEverySeat)
            }
            Action::Swap(slots) => {
                let [low, high] = slots.both();
                require(low != high, Illegal::SameSlot).and(open(low)).and(open(high))
            }
            Action::Target(seats) => {
                let [low, high] = seats.both();
                require(high.index() < SEATS.len(), Illegal::NoSuchSeat(high))
                    .and(require(low != high, Illegal::SameSeat))
            }
            Action::Pick(slot) => open(slot),
        }
    }
}

/// What one seat alone knows in this round.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Notes {
    pub(crate) role: Option<Role>,
    pub(crate) placed: Option<[Card; 7]>,
    pub(crate) order: Option<[Seat; 4]>,
    pub(crate) targets: Option<Pair<Seat>>,
    pub(crate) swapped: Option<Swap>,
}

/// All that one seat, or a spectator, may know of the present state. What happened in earlier
/// rounds is in the events.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "json::Json", try_from = "json::Json")]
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
        crate::legal::open_slots(self.board.turns.open)
    }

    /// What each seat has picked in this round.
    pub fn picks(&self) -> [Option<Pick>; 4] {
        self.board.turns.picks
    }

    /// Who picked `slot` in this round.
    pub fn picked_by(&self, slot: Slot) -> Option<Seat> {
        SEATS.into_iter().find(|seat| self.picks()[seat.index()].is_some_and(|p| p.slot == slot))
    }

    /// By slot, the multiplier that this seat last saw there in this round. The Master's can be
    /// out of date.
    #[inline]
    pub fn multipliers(&self) -> [Option<i16>; 7] {
        let placed = self.placed().map(|cards| cards.map(|c| Some(self.rules().multiplier(c))));
        let mut seen = placed.unwrap_or_default();
        if let Some(Swap { slots, multipliers }) = self.swapped() {
            for (slot, multiplier) in slots.both().into_iter().zip(multipliers) {
                seen[slot.index()] = Some(multiplier);
            }
        }
        for pick in self.board.turns.picks.iter().flatten() {
            seen[pick.slot.index()] = Some(pick.multiplier);
        }
        seen
    }

    /// Whether the game would accept `action` from this seat now, and if not, why.
    pub fn check(&self, action: Action) -> Result<(), Illegal> {
        match self.seat.zip(self.asked) {
            None => Err(Illegal::NotYourTurn),
            Some((_, asked)) if asked == action.decision() => self.board.turns.check(action),
            Some((seat, asked)) => Err(Illegal::WrongDecision(seat, asked)),
        }
    }
}

//! The parts of the state that a view is copied from: what is public, and each seat's notes.

use crate::pieces::{Slots, is_permutation};
use crate::{Action, Card, Illegal, Pair, Role, Rules, SEATS, Slot};
use serde::{Deserialize, Serialize};
use tabletop::{Outcome, Seat};

/// A slot that has been picked, and what was announced.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pick {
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
    /// The seats in the order of their turns. Only the first `begun` entries are set.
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
        self.picks[seat] = Some(pick);
        self.open.remove(pick.slot);
    }

    /// Checks an action that is already known to be of the right kind and from the right seat.
    /// It needs no secret, so a view can do this as well as the game.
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

//! The moves. A record has one on each line, as JSON.

use crate::{Card, Decision, Pair, Role, Slot};
use serde::{Deserialize, Serialize};
use tabletop::Seat;

/// A seat's move. It displays and parses as `place 0 1 2 3 4 5 6`, `order 3 0 1 2`, `swap 5 6`,
/// `target 0 3` or `pick 4`, with the same numbers as in a record.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[repr(align(8))] // Lets it be copied as one machine word, which is faster than byte by byte.
pub enum Action {
    /// The Master lays the cards face down: the card for each slot. See
    /// [`Rules::cards_for`](crate::Rules::cards_for) to place by multiplier.
    Place([Card; 7]),
    /// The Gambler sets the order of the turns, first to last.
    Order([Seat; 4]),
    /// The Seer sees the cards in two unpicked slots, and swaps them.
    Swap(Pair<Slot>),
    /// The Gambler names the two seats that will exchange role and card.
    Target(Pair<Seat>),
    /// Anyone takes an unpicked slot.
    Pick(Slot),
}

/// Chance's move. It displays and parses as `roles Seer Master Ordinary Gambler`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Chance {
    /// The deal: each seat's role.
    Roles([Role; 4]),
}

impl Action {
    /// The decision that this answers.
    pub const fn decision(self) -> Decision {
        match self {
            Self::Place(_) => Decision::Place,
            Self::Order(_) => Decision::Order,
            Self::Swap(_) => Decision::Swap,
            Self::Target(_) => Decision::Target,
            Self::Pick(_) => Decision::Pick,
        }
    }
}

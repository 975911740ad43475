//! The moves. Their JSON is a record's line.

use crate::{Card, Pair, Role, Slot};
use serde::{Deserialize, Serialize};
use std::fmt;
use tabletop::Seat;

/// A seat's move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[repr(align(8))] // So that it is copied as one word: reading a word written in parts is slow.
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

/// A kind of [`Action`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Decision {
    /// See [`Action::Place`].
    Place,
    /// See [`Action::Order`].
    Order,
    /// See [`Action::Swap`].
    Swap,
    /// See [`Action::Target`].
    Target,
    /// See [`Action::Pick`].
    Pick,
}

/// Chance's move.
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

impl fmt::Display for Decision {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Place => "place the cards",
            Self::Order => "order the seats",
            Self::Swap => "swap two slots",
            Self::Target => "target two seats",
            Self::Pick => "pick a slot",
        })
    }
}

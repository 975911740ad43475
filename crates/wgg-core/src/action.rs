//! The moves. A record has one on each line, as JSON.

use crate::{Die, Element, HandSlot};
use serde::{Deserialize, Serialize};
use std::fmt;

/// A seat's move. It displays and parses as `pillar Air` or `send 0`. Cards are counted from 0, as
/// in a record.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    /// The host chooses an open pillar.
    Pillar(Element),
    /// A side sends a card from its hand: the host first.
    Send(HandSlot),
}

/// A kind of [`Action`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Decision {
    /// See [`Action::Pillar`].
    Pillar,
    /// See [`Action::Send`].
    Send,
}

/// Chance's move. It displays and parses as `deal 4 9 0 17 2 11` or `dice 3 5`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Chance {
    /// Positions in the deck: the Player's hand, then the Dealer's.
    Deal([[u16; 3]; 2]),
    /// The Player's die, then the Dealer's.
    Dice([Die; 2]),
}

impl Action {
    /// The decision that this answers.
    pub const fn decision(self) -> Decision {
        match self {
            Self::Pillar(_) => Decision::Pillar,
            Self::Send(_) => Decision::Send,
        }
    }
}

impl fmt::Display for Decision {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Pillar => "choose a pillar",
            Self::Send => "send a card",
        })
    }
}

//! The four roles and the kinds of move that each is asked for.

use serde::{Deserialize, Serialize};
use std::{fmt, str::FromStr};
use tabletop::{ParseError, notation};

/// A seat's secret role. Each seat has a different one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    /// Only picks.
    Ordinary,
    /// Sees two unpicked cards and swaps them, before picking.
    Seer,
    /// Places the cards before the round.
    Master,
    /// Orders the seats before the round, and targets two of them before picking.
    Gambler,
}

impl Role {
    /// Every role.
    pub const ALL: [Self; 4] = [Self::Ordinary, Self::Seer, Self::Master, Self::Gambler];

    /// Its position in [`Self::ALL`].
    pub const fn index(self) -> usize {
        self as usize
    }

    /// What this role must decide before each round.
    pub const fn before_round(self) -> Option<Decision> {
        match self {
            Self::Master => Some(Decision::Place),
            Self::Gambler => Some(Decision::Order),
            Self::Ordinary | Self::Seer => None,
        }
    }

    /// What this role must decide in its turn, before it picks.
    pub const fn before_pick(self) -> Option<Decision> {
        match self {
            Self::Seer => Some(Decision::Swap),
            Self::Gambler => Some(Decision::Target),
            Self::Ordinary | Self::Master => None,
        }
    }
}

tabletop::index_by!(Role);

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["Ordinary", "Seer", "Master", "Gambler"][*self])
    }
}

/// Reads a role's name, in any case.
impl FromStr for Role {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        notation::one_of(Self::ALL, text, "Ordinary, Seer, Master or Gambler")
    }
}

/// A kind of [`Action`](crate::Action).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Decision {
    /// See [`Action::Place`](crate::Action::Place).
    Place,
    /// See [`Action::Order`](crate::Action::Order).
    Order,
    /// See [`Action::Swap`](crate::Action::Swap).
    Swap,
    /// See [`Action::Target`](crate::Action::Target).
    Target,
    /// See [`Action::Pick`](crate::Action::Pick).
    Pick,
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

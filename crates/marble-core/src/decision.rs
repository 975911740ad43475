//! The kinds of move that a seat can be asked for.

use serde::{Deserialize, Serialize};
use std::fmt;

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

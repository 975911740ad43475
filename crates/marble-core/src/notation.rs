//! Moves as text. Parsing checks a move's form, and the game checks whether it is legal.

use crate::{Action, Chance};
use std::{fmt, str::FromStr};
use tabletop::notation::{keyword, values, write};
use tabletop::{ParseError, Seat};

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Place(cards) => write(f, "place", cards),
            Self::Order(seats) => write(f, "order", seats.map(Seat::index)),
            Self::Swap(slots) => write(f, "swap", slots.both()),
            Self::Target(seats) => write(f, "target", seats.both().map(Seat::index)),
            Self::Pick(slot) => write(f, "pick", [slot]),
        }
    }
}

impl FromStr for Action {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let (keyword, rest) = keyword(text);
        match keyword.as_str() {
            "place" => values(rest, "seven cards", str::parse).map(Self::Place),
            "order" => values(rest, "four seats", str::parse).map(Self::Order),
            "swap" => values(rest, "two slots", str::parse).map(|two| Self::Swap(two.into())),
            "target" => values(rest, "two seats", str::parse).map(|two| Self::Target(two.into())),
            "pick" => rest.parse().map(Self::Pick),
            _ => Err(ParseError::new("place, order, swap, target or pick", text)),
        }
    }
}

impl fmt::Display for Chance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self::Roles(roles) = self;
        write(f, "roles", roles)
    }
}

impl FromStr for Chance {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let (keyword, rest) = keyword(text);
        match keyword.as_str() {
            "roles" => values(rest, "four roles", str::parse).map(Self::Roles),
            _ => Err(ParseError::new("the word roles", text)),
        }
    }
}

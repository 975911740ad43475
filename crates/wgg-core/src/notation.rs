//! Moves as text. Parsing checks a move's form, and the game checks whether it is legal.

use crate::{Action, Chance};
use std::{fmt, str::FromStr};
use tabletop::ParseError;
use tabletop::notation::{keyword, values, write};

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Pillar(pillar) => write(f, "pillar", [pillar]),
            Self::Send(card) => write(f, "send", [card]),
        }
    }
}

impl FromStr for Action {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let (keyword, rest) = keyword(text);
        match keyword.as_str() {
            "pillar" => rest.parse().map(Self::Pillar),
            "send" => rest.parse().map(Self::Send),
            _ => Err(ParseError::new("pillar or send", text)),
        }
    }
}

impl fmt::Display for Chance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Deal(hands) => write(f, "deal", hands.as_flattened()),
            Self::Dice(dice) => write(f, "dice", dice),
        }
    }
}

impl FromStr for Chance {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let (keyword, rest) = keyword(text);
        match keyword.as_str() {
            "deal" => {
                let [a, b, c, d, e, f] = values(rest, "six positions in the deck", position)?;
                Ok(Self::Deal([[a, b, c], [d, e, f]]))
            }
            "dice" => values(rest, "two dice", str::parse).map(Self::Dice),
            _ => Err(ParseError::new("deal or dice", text)),
        }
    }
}

fn position(word: &str) -> Result<u16, ParseError> {
    word.parse().map_err(|_| ParseError::new("a position in the deck", word))
}

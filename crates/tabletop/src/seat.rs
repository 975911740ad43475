//! Who plays, and who may see what.

use crate::notation::{self, ParseError};
use serde::{Deserialize, Serialize};
use std::{fmt, str::FromStr};

/// A place at the table, counted from 0. A game refuses moves that name a seat it does not have.
///
/// A seat can index an array, slice or vector that has an entry for each seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Seat(u8);

impl Seat {
    /// The seat with this number.
    pub const fn new(number: u8) -> Self {
        Self(number)
    }

    /// The seat's number.
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The first `count` seats, in order.
    pub fn all(count: usize) -> impl Iterator<Item = Self> + Clone {
        (0..count.min(256)).map(|number| Self(number as u8))
    }

    /// Where the first player sits in a game, if everyone moves on by one of `count` seats for each game.
    ///
    /// # Panics
    /// If `count` is 0.
    #[inline]
    pub const fn first_in_rotation(count: usize, game_number: u64) -> Self {
        let count = count as u64;
        Self(((game_number % count + count - 1) % count) as u8)
    }
}

crate::index_by!(Seat);

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "seat {}", self.0)
    }
}

/// Reads `seat 2`, as a seat displays, or just `2`.
impl FromStr for Seat {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let (keyword, rest) = notation::keyword(text);
        let number = if keyword == "seat" { rest } else { text };
        number.trim().parse().map(Self).map_err(|_| ParseError::new("a seat's number", text))
    }
}

/// Whom an event is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Audience {
    /// Everyone, spectators included.
    All,
    /// This seat alone.
    Only(Seat),
}

/// Someone who follows a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Viewer {
    /// A player, who sees what is public and its own secrets.
    Seat(Seat),
    /// Sees only what is public.
    Spectator,
    /// Sees every secret.
    Referee,
}

impl Viewer {
    /// The seat, if the viewer is a player.
    pub fn seat(self) -> Option<Seat> {
        if let Self::Seat(seat) = self { Some(seat) } else { None }
    }

    /// Whether an event for `audience` reaches this viewer. All filtering of events uses this.
    #[inline]
    pub fn sees(self, audience: Audience) -> bool {
        match (self, audience) {
            (_, Audience::All) | (Self::Referee, _) => true,
            (Self::Seat(viewer), Audience::Only(seat)) => viewer == seat,
            (Self::Spectator, Audience::Only(_)) => false,
        }
    }

    /// Those of `events` that this viewer [sees](Self::sees).
    pub fn filter<'a, E: 'a>(
        self,
        events: impl DoubleEndedIterator<Item = &'a (Audience, E)>,
    ) -> impl DoubleEndedIterator<Item = &'a E> {
        events.filter(move |(audience, _)| self.sees(*audience)).map(|(_, event)| event)
    }
}

impl From<Seat> for Viewer {
    fn from(seat: Seat) -> Self {
        Self::Seat(seat)
    }
}

//! The results of a series of games.

use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use tabletop::{Outcome, Seat};

/// Each seat's wins, and the draws.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Score {
    wins: BTreeMap<Seat, u64>,
    draws: u64,
}

impl Score {
    /// Counts a game.
    pub fn add(&mut self, outcome: Outcome) {
        let count = match outcome.winner {
            Some(seat) => self.wins.entry(seat).or_default(),
            None => &mut self.draws,
        };
        *count = count.saturating_add(1);
    }

    /// The games that `seat` has won.
    pub fn wins(&self, seat: Seat) -> u64 {
        self.wins.get(&seat).copied().unwrap_or(0)
    }

    /// The games that nobody won.
    pub fn draws(&self) -> u64 {
        self.draws
    }

    /// The games that were finished.
    pub fn games(&self) -> u64 {
        self.wins.values().copied().fold(self.draws, u64::saturating_add)
    }
}

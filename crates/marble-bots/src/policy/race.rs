//! The marbles, on a scale that means the same under any settings.

use marble_core::{Rules, Slot};

/// The networks know races in which the leader needs up to this many best rewards.
const HORIZON: f32 = 2.5;

/// How far each seat is from the goal, counted in best rewards: 42 marbles in the standard game.
pub(crate) struct Race {
    /// By seat.
    pub(crate) to_go: [f32; 4],
    per_marble: f32,
}

impl Race {
    #[inline]
    pub(crate) fn new(rules: &Rules, marbles: [u32; 4]) -> Self {
        let best = rules.multipliers().into_iter().fold(1, i16::max);
        let per_marble = 1.0 / Slot::ALL[6].reward(best) as f32;
        let mut to_go = marbles.map(|marbles| (rules.goal() as f32 - marbles as f32) * per_marble);
        let least = to_go.into_iter().fold(f32::MAX, f32::min);
        if least > HORIZON {
            // A longer race is shortened, and its leads with it: luck grows as the root of the length.
            let shrink = (HORIZON / least).sqrt();
            to_go = to_go.map(|to_go| HORIZON + (to_go - least) * shrink);
        }
        Self { to_go, per_marble }
    }

    /// A number of marbles on this scale.
    #[inline]
    pub(crate) fn scale(&self, marbles: i32) -> f32 {
        marbles as f32 * self.per_marble
    }
}

//! Telling which of some plans is best, with no more playouts than that takes.

use super::plans::Plan;

/// Results are compared after every so many playouts, but not before the least.
const BATCH: usize = 8;
const LEAST: usize = 16;
/// A difference is clear once it is so many standard errors.
const CLEAR: f32 = 1.6;
/// A gain in the chance to win that is not worth looking for.
const TRIFLE: f32 = 0.003;

/// A plan, and its chance to win in each playout so far. Trials that are compared have had the same playouts.
pub(super) struct Trial {
    pub(super) plan: Plan,
    pub(super) wins: Vec<f32>,
}

/// How much likelier one plan is to win than another.
#[derive(Clone, Copy)]
pub(super) struct Gain {
    pub(super) mean: f32,
    /// Its standard error.
    pub(super) error: f32,
}

impl Trial {
    pub(super) fn new(plan: Plan) -> Self {
        Self { plan, wins: Vec::new() }
    }

    pub(super) fn total(&self) -> f32 {
        self.wins.iter().sum()
    }

    pub(super) fn is_time_to_compare(&self) -> bool {
        self.wins.len() >= LEAST && self.wins.len().is_multiple_of(BATCH)
    }

    pub(super) fn gain_over(&self, other: &[f32]) -> Gain {
        let (mut sum, mut squares) = (0.0, 0.0);
        for (own, other) in self.wins.iter().zip(other) {
            sum += own - other;
            squares += (own - other) * (own - other);
        }
        let count = self.wins.len() as f32;
        let mean = sum / count;
        Gain { mean, error: ((squares / count - mean * mean).max(0.0) / count).sqrt() }
    }
}

impl Gain {
    /// Whether more playouts could still show it to be over `margin`, by more than a trifle.
    pub(super) fn may_exceed(self, margin: f32) -> bool {
        self.mean + CLEAR * self.error > margin + TRIFLE
    }

    pub(super) fn clearly_exceeds(self, margin: f32) -> bool {
        self.mean - (CLEAR + 1.0) * self.error > margin
    }
}

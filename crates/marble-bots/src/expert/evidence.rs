//! What one round shows of the opponents' habits, summed over the ways that it could have gone.

use super::habits::{ByHabit, MOST_HABITS, Topic};
use super::opponents::times;
use super::theory::Habits;
use marble_core::Seat;
use std::array::from_fn;

/// The evidence for a habit never falls below this, so that the expert notices a change of habit.
const LEAST_EVIDENCE: f32 = 0.002;

/// An opponent's move.
#[derive(Clone, Copy)]
pub(super) struct Observation {
    pub(super) seat: Seat,
    pub(super) topic: Topic,
    /// Its chance under each habit.
    pub(super) fit: ByHabit,
    /// Its chance overall.
    pub(super) chance: f32,
}

#[derive(Clone, Default)]
pub(super) struct Support {
    /// The weight of all the ways.
    pub(super) total: f64,
    /// By seat, topic and habit.
    sums: [[[f64; MOST_HABITS]; Topic::COUNT]; 4],
}

impl Support {
    /// Adds one way that the round could have gone.
    pub(super) fn add(&mut self, observations: &[Observation], weight: f64) {
        self.total += weight;
        for Observation { seat, topic, fit, chance } in observations {
            let sums = &mut self.sums[*seat][*topic as usize];
            *sums = from_fn(|habit| sums[habit] + weight * f64::from(fit[habit] / chance));
        }
    }

    /// Bayes' rule.
    pub(super) fn update(&self, evidence: &mut Habits) {
        for (evidence, sums) in evidence.as_flattened_mut().iter_mut().zip(self.sums.as_flattened())
        {
            let updated = times(evidence, &sums.map(|sum| (sum / self.total) as f32));
            let best = updated.into_iter().fold(0.0, f32::max);
            if best > 0.0 {
                *evidence = updated.map(|fit| (fit / best).max(LEAST_EVIDENCE));
            }
        }
    }
}

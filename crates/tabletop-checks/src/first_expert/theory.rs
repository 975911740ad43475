//! One guess at the roles, with what earlier rounds show about the opponents if it is right.
//! Exchanges are public, so the roles at the deal fix the roles in every round.

use super::habits::{ByHabit, MOST_HABITS, Topic};
use super::layouts::{self, Layouts, Sightings};
use super::round::Round;
use marble_core::{Role, Seat};
use std::array::from_fn;

/// The prior chance that all opponents share one habit for a topic, as copies of one bot would.
const SHARED_PRIOR: f64 = 0.6;

/// By seat and topic.
pub(super) type Habits = [[ByHabit; Topic::COUNT]; 4];

#[derive(Clone, Debug)]
pub(super) struct Theory {
    pub(super) roles: [Role; 4],
    pub(super) weight: f64,
    /// How well each habit explains what the seat has done, relative to the habit that does best.
    pub(super) evidence: Habits,
    /// By seat, the cards that showed in its rounds as Master.
    pub(super) shown: [Sightings; 4],
}

impl Theory {
    /// One for each deal of the roles, with nothing learnt.
    pub(super) fn all() -> Vec<Self> {
        let deals = (0..256).map(|n: usize| from_fn(|seat| Role::ALL[n >> (2 * seat) & 3]));
        let evidence = [[[1.0; MOST_HABITS]; Topic::COUNT]; 4];
        deals
            .filter(|roles: &[Role; 4]| Role::ALL.iter().all(|role| roles.contains(role)))
            .map(|roles| Self { roles, weight: 1.0, evidence, shown: Default::default() })
            .collect()
    }

    /// Keeps the weights from shrinking to nothing over a long game.
    pub(super) fn rescale(theories: &mut [Self]) {
        let most = theories.iter().map(|theory| theory.weight).fold(0.0, f64::max);
        theories.iter_mut().for_each(|theory| theory.weight = (theory.weight / most).max(1e-9));
    }

    /// The chance that each seat has each habit.
    pub(super) fn habits(&self) -> Habits {
        use Topic::*;
        let by_topic =
            [Place, Order, Swap, Target, BlindPick, SightedPick].map(|topic| self.infer(topic));
        from_fn(|seat| by_topic.map(|by_seat| by_seat[seat]))
    }

    fn infer(&self, topic: Topic) -> [ByHabit; 4] {
        let (prior, _) = normalised(match topic {
            Topic::Place => layouts::PRIOR,
            _ => from_fn(|habit| topic.habits().get(habit).map_or(0.0, |&(_, prior)| prior)),
        });
        let evidence = self.evidence.map(|by_topic| by_topic[topic as usize]);
        let (shared, if_alike) =
            normalised(evidence.iter().fold(prior, |sum, seat| times(&sum, seat)));
        let own = evidence.map(|seat| normalised(times(&prior, &seat)));
        let if_apart: f64 = own.iter().map(|(_, total)| total).product();
        let alike =
            SHARED_PRIOR * if_alike / (SHARED_PRIOR * if_alike + (1.0 - SHARED_PRIOR) * if_apart);
        own.map(|(own, _)| from_fn(|habit| alike * shared[habit] + (1.0 - alike) * own[habit]))
    }

    pub(super) fn layouts(&self, round: &Round, master: Seat) -> Layouts {
        let by_all =
            |slot: usize, card: usize| self.shown.iter().map(|seen| seen[slot][card]).sum();
        let anyone = from_fn(|slot| from_fn(|card| by_all(slot, card)));
        Layouts::new(&round.known.rules, &self.shown[master], &anyone)
    }
}

/// The product, habit by habit.
pub(super) fn times(a: &ByHabit, b: &ByHabit) -> ByHabit {
    from_fn(|habit| a[habit] * b[habit])
}

/// The weights as shares of their total, and that total.
fn normalised(weights: ByHabit) -> (ByHabit, f64) {
    let total: f64 = weights.iter().sum();
    (weights.map(|weight| weight / total), total)
}

//! One guess at the roles, with what earlier rounds show about the opponents if it is right.
//! Exchanges are public, so the roles at the deal fix the roles in every round.

use super::habits::{ByHabit, MOST_HABITS, Topic, holder};
use super::layouts::{self, Layouts, Sightings};
use super::round::Round;
use crate::policy::{Memory, Policy};
use marble_core::{Game, Role};
use std::array::from_fn;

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
    /// By seat, what it would remember.
    pub(super) memories: [Memory; 4],
}

impl Theory {
    /// One for each deal of the roles, with nothing learnt.
    pub(super) fn all() -> Vec<Self> {
        let deals = (0..256).map(|n: usize| from_fn(|seat| Role::ALL[n >> (2 * seat) & 3]));
        let evidence = [[[1.0; MOST_HABITS]; Topic::COUNT]; 4];
        let (shown, memories) = Default::default();
        deals
            .filter(|roles: &[Role; 4]| Role::ALL.iter().all(|role| roles.contains(role)))
            .map(|roles| Self { roles, weight: 1.0, evidence, shown, memories })
            .collect()
    }

    /// Keeps the weights from shrinking to nothing over a long game.
    pub(super) fn rescale(theories: &mut [Self]) {
        let most = theories.iter().map(|theory| theory.weight).fold(0.0, f64::max);
        theories.iter_mut().for_each(|theory| theory.weight = (theory.weight / most).max(1e-9));
    }

    /// How this round's Master would place the cards, under each habit.
    pub(super) fn layouts(&self, round: &Round) -> Option<Layouts> {
        let master = holder(self.roles, Role::Master);
        let view = round.opening(self.roles)?.view(master);
        let learned = Policy::learned().placements(&view)?;
        let by_all =
            |slot: usize, card: usize| self.shown.iter().map(|seen| seen[slot][card]).sum();
        let anyone = from_fn(|slot| from_fn(|card| by_all(slot, card)));
        Some(layouts::all(view.rules(), learned, &self.shown[master], &anyone))
    }
}

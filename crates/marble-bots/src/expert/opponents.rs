//! From the evidence to how each opponent probably plays.
//!
//! An opponent is either skilled, and follows the learned policy in most topics, or has a habit for
//! each. Opponents are often alike, as copies of one bot are, so what one shows counts for the others.

use super::habits::{ByHabit, LEARNED, Topic};
use super::layouts;
use super::theory::Habits;
use crate::policy::weighted::normalise;
use marble_core::{SEATS, Seat};
use std::array::from_fn;

/// The prior chances that every opponent is skilled, that none is, and that each may be either.
const TABLES: [f64; 3] = [0.25, 0.45, 0.3];
/// The prior chance that a skilled opponent follows the learned policy in a given topic.
const FOLLOWS_POLICY: f32 = 0.75;
/// The prior chance that players of habit all share one habit for a topic.
const SHARED_HABIT: f32 = 0.6;

pub(super) struct Opponents {
    /// The chance that each seat has each habit.
    pub(super) habits: Habits,
    /// The chance that an opponent is skilled, as the mean of the three.
    pub(super) skill: f32,
}

/// What follows for one topic if nobody is skilled.
struct ByTopic {
    /// By seat.
    habits: [ByHabit; 4],
    /// By seat, how likely its own evidence is.
    each: [f32; 4],
    /// How likely the evidence of all the seats is.
    all: f32,
}

impl Opponents {
    pub(super) fn infer(evidence: &Habits, me: Seat) -> Self {
        use Topic::*;
        let topics = [Place, Order, Swap, Target, BlindPick, SightedPick]
            .map(|topic| ByTopic::infer(topic, evidence.map(|seat| seat[topic as usize])));
        // By seat and topic, how likely a skilled seat's evidence is: by the policy, and in all.
        let by_policy = evidence.map(|seat| seat.map(|topic| FOLLOWS_POLICY * topic[LEARNED]));
        let in_all = |seat: Seat, at: usize| {
            by_policy[seat][at] + (1.0 - FOLLOWS_POLICY) * topics[at].each[seat]
        };
        let if_skilled = SEATS.map(|seat| product((0..Topic::COUNT).map(|at| in_all(seat, at))));
        let if_not = SEATS.map(|seat| product(topics.iter().map(|topic| topic.each[seat])));
        let if_either = SEATS.map(|seat| (if_skilled[seat] + if_not[seat]) / 2.0);

        let all = TABLES[0] * if_skilled.iter().product::<f64>();
        let none = TABLES[1] * product(topics.iter().map(|topic| topic.all));
        let some = TABLES[2] * if_either.iter().product::<f64>();
        let skills = SEATS.map(|seat| {
            let alone = if_skilled[seat] / (if_skilled[seat] + if_not[seat]);
            ((all + some * alone) / (all + none + some)) as f32
        });

        let habits = SEATS.map(|seat| {
            from_fn(|at| {
                let follows = skills[seat] * by_policy[seat][at] / in_all(seat, at);
                let mut habits = topics[at].habits[seat].map(|chance| chance * (1.0 - follows));
                habits[LEARNED] += follows;
                habits
            })
        });
        Self { habits, skill: (skills.iter().sum::<f32>() - skills[me]) / 3.0 }
    }
}

impl ByTopic {
    fn infer(topic: Topic, evidence: [ByHabit; 4]) -> Self {
        let mut prior = match topic {
            Topic::Place => layouts::PRIOR,
            _ => from_fn(|habit| topic.habits().get(habit).map_or(0.0, |&(_, prior)| prior)),
        };
        normalise(&mut prior);
        let mut shared = evidence.iter().fold(prior, |sum, seat| times(&sum, seat));
        let mut own = evidence.map(|seat| times(&prior, &seat));
        let each = own.each_mut().map(|own| normalise(own));
        let if_alike = SHARED_HABIT * normalise(&mut shared);
        let all = if_alike + (1.0 - SHARED_HABIT) * each.iter().product::<f32>();
        let alike = if_alike / all;
        let habits = own.map(|own| from_fn(|at| alike * shared[at] + (1.0 - alike) * own[at]));
        Self { habits, each, all }
    }
}

/// The product, habit by habit.
pub(super) fn times(a: &ByHabit, b: &ByHabit) -> ByHabit {
    from_fn(|habit| a[habit] * b[habit])
}

/// A product of many chances, which could be too small for 32 bits.
pub(super) fn product(chances: impl IntoIterator<Item = f32>) -> f64 {
    chances.into_iter().map(f64::from).product()
}

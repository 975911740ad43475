//! One guess at the roles, with what earlier rounds show about the opponents if it is right.
//! Exchanges are public, so the roles at the deal fix the roles in every round.

use super::habits::{ByHabit, MOST_HABITS, Topic, holder};
use super::layouts::{self, Layouts, Sightings};
use super::round::Round;
use super::worlds::Suspects;
use marble_core::{Card, Pair, Random, Role, SEATS, Seat};
use std::array::from_fn;

/// How likely the opponents are to share one habit for a topic, and not each have their own.
const ALIKE: f64 = 0.6;
/// No habit is ruled out further than this, so that an opponent who changes is found out.
const DOUBT: f64 = 0.002;

/// By seat and topic.
pub(super) type Habits = [[ByHabit; Topic::COUNT]; 4];

#[derive(Clone, Debug)]
pub(super) struct Theory {
    pub(super) roles: [Role; 4],
    pub(super) weight: f64,
    /// How well each habit explains what the seat has done, against the best one.
    evidence: Habits,
    /// By seat, the cards that showed in its rounds as Master.
    shown: [Sightings; 4],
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
        let alike = ALIKE * if_alike / (ALIKE * if_alike + (1.0 - ALIKE) * if_apart);
        own.map(|(own, _)| from_fn(|habit| alike * shared[habit] + (1.0 - alike) * own[habit]))
    }

    pub(super) fn layouts(&self, round: &Round, master: Seat) -> Layouts {
        let by_all =
            |slot: usize, card: usize| self.shown.iter().map(|seen| seen[slot][card]).sum();
        let anyone = from_fn(|slot| from_fn(|card| by_all(slot, card)));
        Layouts::new(&round.known.rules, &self.shown[master.index()], &anyone)
    }

    /// Takes in a finished round and its exchange. `None` if the round disproves the theory.
    pub(super) fn learn(&mut self, round: &Round, exchanged: Pair<Seat>) -> Option<()> {
        let suspects = Suspects::new(round, self);
        let (mut total, mut support) = (0.0, [[[0.0; MOST_HABITS]; Topic::COUNT]; 4]);
        // Only the cards and the swap are still hidden, so nothing is left to draw.
        let unused = &mut Random::new(0);
        for swap in round.possible_swaps(holder(self.roles, Role::Seer)) {
            suspects.each_placement(swap, &mut |cards, _| {
                let mut fits = Vec::with_capacity(8);
                let note = |seat: Seat, topic, fit: ByHabit, chance: f64| {
                    fits.push((seat, topic, fit, chance))
                };
                suspects.relive(cards, swap, unused, note);
                let weight: f64 = fits.iter().map(|(.., chance)| chance).product();
                total += weight;
                for (seat, topic, fit, chance) in fits {
                    let sums: &mut ByHabit = &mut support[seat.index()][topic as usize];
                    *sums = from_fn(|habit| sums[habit] + weight * fit[habit] / chance);
                }
            });
        }
        if total <= 0.0 {
            return None;
        }
        self.weight *= total;
        for (evidence, support) in
            self.evidence.as_flattened_mut().iter_mut().zip(support.as_flattened())
        {
            let updated = times(evidence, support);
            let best = updated.into_iter().fold(0.0, f64::max);
            if best > 0.0 {
                *evidence = updated.map(|fit| (fit / best).max(DOUBT));
            }
        }
        self.remember_cards(round);
        let [low, high] = exchanged.both().map(Seat::index);
        (high < SEATS.len()).then(|| self.roles.swap(low, high))
    }

    fn remember_cards(&mut self, round: &Round) {
        let master = holder(self.roles, Role::Master);
        if master == round.me {
            return;
        }
        for (counts, seen) in self.shown[master.index()].iter_mut().zip(round.seen()) {
            let Some(seen) = seen else { continue };
            for (count, card) in counts.iter_mut().zip(Card::ALL) {
                // Old sightings fade, or in a long game every card would have been everywhere.
                let fades = u8::from(*count > 1);
                *count = if round.known.rules.multiplier(card) == seen {
                    (*count + 1).min(3)
                } else {
                    *count - fades
                };
            }
        }
    }
}

pub(super) fn times(a: &ByHabit, b: &ByHabit) -> ByHabit {
    from_fn(|habit| a[habit] * b[habit])
}

/// The weights as shares of their total, and that total.
fn normalised(weights: ByHabit) -> (ByHabit, f64) {
    let total: f64 = weights.iter().sum();
    (weights.map(|weight| weight / total), total)
}

//! Updating a theory by Bayes' rule when a round has been played.

use super::habits::{ByHabit, MOST_HABITS, Topic, holder};
use super::round::Round;
use super::round_model::RoundModel;
use super::theory::{Theory, times};
use marble_core::{Card, Random, Role, Seat};
use std::array::from_fn;

/// The evidence for a habit never falls below this, so that the expert notices a change of habit.
const LEAST_EVIDENCE: f64 = 0.002;

impl Theory {
    /// Takes in a round whose picks and exchange are known. `None` if the round disproves the theory.
    pub(super) fn learn(&mut self, round: &Round) -> Option<()> {
        let model = RoundModel::new(round, self);
        let (mut total, mut support) = (0.0, [[[0.0; MOST_HABITS]; Topic::COUNT]; 4]);
        // The game after the round, which has the same roles whatever the cards and the swap were.
        let mut after = None;
        // The loops list all that is still hidden, so the replay draws no random numbers.
        let unused = &mut Random::new(0);
        for swap in round.possible_swaps(holder(self.roles, Role::Seer)) {
            model.each_placement(swap, &mut |cards, _| {
                let mut fits = Vec::with_capacity(8);
                let note = |seat: Seat, topic, fit: ByHabit, chance: f64| {
                    fits.push((seat, topic, fit, chance))
                };
                after = model.replay(cards, swap, unused, note).or(after.take());
                let weight: f64 = fits.iter().map(|(.., chance)| chance).product();
                total += weight;
                for (seat, topic, fit, chance) in fits {
                    let sums: &mut ByHabit = &mut support[seat][topic as usize];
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
                *evidence = updated.map(|fit| (fit / best).max(LEAST_EVIDENCE));
            }
        }
        self.remember_cards(round);
        self.roles = after?.roles()?;
        Some(())
    }

    fn remember_cards(&mut self, round: &Round) {
        let master = holder(self.roles, Role::Master);
        if master == round.me {
            return;
        }
        for (counts, seen) in self.shown[master].iter_mut().zip(round.seen()) {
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

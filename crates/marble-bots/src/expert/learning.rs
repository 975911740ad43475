//! Updating a theory by Bayes' rule when a round has been played.

use super::evidence::Support;
use super::habits::holder;
use super::layouts::rearrange;
use super::opponents::product;
use super::round::Round;
use super::round_model::RoundModel;
use super::theory::Theory;
use marble_core::{Card, Random, Role, SEATS};

impl Theory {
    /// Takes in a round whose picks and exchange are known. `None` if the round disproves the theory.
    pub(super) fn learn(&mut self, round: &Round) -> Option<()> {
        let model = RoundModel::new(round, self)?;
        let mut support = Support::default();
        // The game after the round, which has the same roles whatever the cards and the swap were.
        let mut after = None;
        // The loops list all that is still hidden, so what the replay draws makes no difference.
        let unused = &mut Random::new(0);
        for swap in round.possible_swaps(holder(self.roles, Role::Seer)) {
            let Some(placed) = model.placed(swap) else { continue };
            let free: Vec<_> = (0..placed.len()).filter(|&slot| placed[slot].is_none()).collect();
            rearrange(&mut round.known.rules.cards_for(placed)?, &free, &mut |cards| {
                if let Some((game, observations)) = model.replay(cards, swap, unused) {
                    support
                        .add(&observations, product(observations.iter().map(|seen| seen.chance)));
                    after = Some(game);
                }
            });
        }
        if support.total <= 0.0 {
            return None;
        }
        self.weight *= support.total;
        support.update(&mut self.evidence);
        self.remember_cards(round);
        for seat in SEATS {
            self.memories[seat].add_round(seat, self.roles[seat], &round.known);
        }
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

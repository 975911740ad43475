//! Fitting a policy to the moves that a player was seen to make.

use crate::adam::{Adam, weights};
use marble_bots::policy::{Memory, Policy, Trace};
use marble_core::{Action, Game, MarbleMaster, Random, View};

/// The examples that each adjustment of the weights is based on.
const BATCH: usize = 512;
const RATE: f32 = 0.002;
const MOST_PASSES: usize = 40;
/// The placements that are drawn to see where the policy puts each card at present.
const DRAWS: usize = 8;

/// A move, and what its player knew.
#[derive(Clone)]
pub struct Example {
    /// The player's view.
    pub view: View,
    /// What it remembered.
    pub memory: Memory,
    /// What it did.
    pub action: Action,
}

impl Example {
    /// The chance that `policy` would have made this move.
    pub fn chance(&self, policy: &Policy) -> Option<f32> {
        let Self { view, memory, action } = self;
        if let Action::Place(cards) = *action {
            return Some(policy.placements(view)?.chance(cards));
        }
        let at = MarbleMaster::legal(view).position(|legal| legal == *action)?;
        Some(policy.moves(view, memory)?.chances()[at])
    }

    /// Adds the gradient of the logarithm of that chance.
    fn add_gradient(
        &self,
        policy: &Policy,
        random: &mut Random,
        gradient: &mut Policy,
    ) -> Option<()> {
        let Self { view, memory, action } = self;
        let trace = &mut Trace::default();
        if let Action::Place(cards) = *action {
            let placements = policy.trace_placements(view, trace)?;
            let drawn = (0..DRAWS).map(|_| (placements.draw(random), -1.0 / DRAWS as f32));
            let mut slopes = [[0.0; 7]; 7];
            for (cards, slope) in drawn.chain([(cards, 1.0)]) {
                slopes.iter_mut().zip(cards).for_each(|(slot, card)| slot[card] += slope);
            }
            policy.add_gradient(trace, slopes.as_flattened(), gradient);
        } else {
            let moves = policy.trace_moves(view, memory, trace)?;
            let slope = |(legal, chance): (Action, &f32)| f32::from(legal == *action) - chance;
            let slopes: Vec<_> =
                MarbleMaster::legal(view).zip(moves.chances()).map(slope).collect();
            policy.add_gradient(trace, &slopes, gradient);
        }
        Some(())
    }
}

/// The policy that best predicts `examples`, fitted from `first_guess`. A tenth of them are held
/// back, and fitting stops when it no longer predicts those better.
pub fn imitate(first_guess: &Policy, examples: &[Example], random: &mut Random) -> Policy {
    let (held_back, fitted) = examples.split_at(examples.len() / 10);
    let fit = |policy: &Policy| -> f32 {
        held_back.iter().filter_map(|example| example.chance(policy)).map(libm::logf).sum()
    };
    let (mut policy, mut adam, mut gradient) =
        (first_guess.clone(), Adam::default(), Policy::default());
    let (mut fitted, mut best): (Vec<_>, _) = (fitted.iter().collect(), policy.clone());
    // When a pass makes things worse it is undone, and the next takes smaller steps.
    let mut rate = RATE;
    for _ in 0..MOST_PASSES {
        random.shuffle(&mut fitted);
        for batch in fitted.chunks(BATCH) {
            weights(&mut gradient).for_each(|slope| *slope = 0.0);
            for example in batch {
                example
                    .add_gradient(&policy, random, &mut gradient)
                    .expect("it was the seat's turn");
            }
            adam.step(&mut policy, &gradient, [rate; _]);
        }
        if fit(&policy) > fit(&best) {
            best = policy.clone();
        } else if rate < RATE / 5.0 {
            break;
        } else {
            (policy, rate) = (best.clone(), rate / 3.0);
        }
    }
    best
}

//! The loop that plays rounds and adjusts the weights.

use crate::Position;
use crate::adam::{Adam, weights};
use crate::round::Players;
use marble_bots::policy::Policy;
use marble_core::{Game, MarbleMaster, Random, Role, Rules, SEATS};
use rayon::prelude::*;

/// The work is split this many ways whatever the number of threads, so that sums keep their order.
const SHARES: usize = 4;
/// Each share plays one round of this many games in each step.
const GAMES: usize = 96;
/// A game that lasts longer than this is given up.
const MOST_ROUNDS: u32 = 25;

/// In self-play the first network, which places the cards, learns this much more slowly than the others.
/// It then cannot gain by changing its pattern faster than the pickers can follow.
const PLACING_RATE: f32 = 0.1;

/// A plan for improving a policy by play. Each pair is a value at the start and at the end.
#[derive(Clone, Copy)]
pub struct Training<'a> {
    /// Decides every game that is played.
    pub seed: u64,
    /// How many times the weights are adjusted, each time after 384 rounds.
    pub steps: u32,
    /// The size of those adjustments.
    pub rate: [f32; 2],
    /// The chance to win that the policy will give up for one nat of entropy, early in a game.
    pub temperature: [f32; 2],
    /// The policy to learn to beat, in standard games. Without one, the policy plays itself.
    pub opponent: Option<&'a Policy>,
}

struct Share {
    random: Random,
    positions: Vec<Position>,
    gradient: Policy,
}

impl Training<'_> {
    /// Improves `policy`. `progress` is called after each step, with the number of steps done.
    pub fn run(&self, policy: &mut Policy, mut progress: impl FnMut(u32)) {
        let (mut adam, mut random) = (Adam::default(), Random::new(self.seed));
        policy.seat = self.opponent.map(|_| SEATS[0]);
        let mut shares = [(); SHARES].map(|()| {
            let positions = (0..GAMES).map(|_| self.new_game(&mut random)).collect();
            Share { random: random.fork(), positions, gradient: Policy::default() }
        });
        for step in 0..self.steps {
            let done = step as f32 / self.steps as f32;
            let between = |[first, last]: [f32; 2], done| first * libm::powf(last / first, done);
            // The temperature reaches its end early, which leaves time to settle there.
            let temperature = between(self.temperature, (1.6 * done).min(1.0));
            let players = Players { learner: policy, opponent: self.opponent, temperature };
            shares.par_iter_mut().for_each(|share| self.play(&players, share));

            let [total, others @ ..] = &mut shares;
            for other in others {
                for (sum, slope) in weights(&mut total.gradient).zip(weights(&mut other.gradient)) {
                    *sum += *slope;
                }
            }
            let mut rates = [between(self.rate, done * done); _];
            if self.opponent.is_none() {
                rates[0] *= PLACING_RATE;
            }
            adam.step(policy, &total.gradient, rates);
            progress(step + 1);
        }
    }

    fn play(&self, players: &Players, Share { random, positions, gradient }: &mut Share) {
        weights(gradient).for_each(|slope| *slope = 0.0);
        for position in positions {
            players.play_round(position, random, gradient).expect("the round can be played");
            if position.game.turn().outcome().is_some() || position.game.rounds() >= MOST_ROUNDS {
                *position = self.new_game(random);
            }
        }
    }

    fn new_game(&self, random: &mut Random) -> Position {
        if self.opponent.is_none() {
            return Position::draw(random);
        }
        let (rules, mut roles) = (Rules::default(), Role::ALL);
        random.shuffle(&mut roles);
        let game = MarbleMaster::after_rounds(rules, 0, [rules.start(); 4], roles);
        Position::new(game.expect("nobody has won"))
    }
}

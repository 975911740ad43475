//! Learning from one round.
//!
//! At each decision, several moves are played to the end of the round with the same luck, and judged
//! by the policy's own win chances. The policy gradient then moves towards the better ones. It also
//! rewards keeping several moves in use, which is what makes self-play settle on a mixed strategy
//! rather than go round in circles. The win chances learn to predict those of a round later.

use crate::Position;
use marble_bots::policy::{MOST_MOVES, Memory, Policy, Trace, weighted};
use marble_core::{
    Action, Card, Decision, Game, MarbleMaster, Move, Random, Role, SEATS, Seat, Turn, View,
};

/// The placements that are compared.
const PLACEMENTS: usize = 8;
/// One move in this many is random, so that the policy also learns to answer odd moves.
const ODD_MOVES: u32 = 40;

pub(crate) struct Players<'a> {
    pub(crate) learner: &'a Policy,
    /// Plays seats 1 to 3, and does not learn. Without it, the learner plays every seat.
    pub(crate) opponent: Option<&'a Policy>,
    /// The chance to win that the learner will give up for one nat of entropy.
    pub(crate) temperature: f32,
}

/// One round, with the random numbers that all its playouts share.
struct Round<'a> {
    players: &'a Players<'a>,
    memories: [Memory; 4],
    start: MarbleMaster,
    /// For moves other than the placement.
    temperature: f32,
    cards: [Card; 7],
    /// By seat and decision.
    words: [[u32; 5]; 4],
}

impl Players<'_> {
    /// Plays the next round of `position`, and adds what it teaches to `gradient`.
    pub(crate) fn play_round(
        &self,
        position: &mut Position,
        random: &mut Random,
        gradient: &mut Policy,
    ) -> Option<()> {
        let round = Round::new(self, position, random)?;
        while let Some(seat) = round.due(&position.game) {
            let (game, view) = (&position.game, position.game.view(seat));
            if self.opponent.is_none() || seat == SEATS[0] {
                match view.asked()? {
                    Decision::Place => round.compare_placements(game, &view, random, gradient),
                    _ => round.compare_moves(game, &view, random, gradient),
                }?;
            }
            let action = match random.below(ODD_MOVES) {
                0 => MarbleMaster::random_legal(&view, random),
                _ => round.choose(&view),
            };
            position.apply(Move::Seat(seat, action?));
        }
        let later = self.learner.win_chances(&position.game, round.start.marbles());
        let trace = &mut Trace::default();
        let now = self.learner.trace_win_chances(&round.start, round.start.marbles(), trace);
        self.learner.add_gradient(trace, &SEATS.map(|seat| later[seat] - now[seat]), gradient);
        Some(())
    }

    fn of(&self, seat: Seat) -> &Policy {
        self.opponent.filter(|_| seat != SEATS[0]).unwrap_or(self.learner)
    }
}

impl<'a> Round<'a> {
    fn new(players: &'a Players, position: &Position, random: &mut Random) -> Option<Self> {
        let (start, memories) = (position.game.clone(), position.memories);
        let master = SEATS[start.roles()?.iter().position(|&role| role == Role::Master)?];
        let placements = players.of(master).placements(&start.view(master))?;
        let (cards, words) =
            (placements.draw(random), SEATS.map(|_| [0; 5].map(|_| random.word())));
        let temperature = players.temperature * stakes(&start);
        Some(Self { players, memories, start, temperature, cards, words })
    }

    /// The seat to move, unless the round is over.
    fn due(&self, game: &MarbleMaster) -> Option<Seat> {
        match game.turn() {
            Turn::Seat(seat) if game.rounds() == self.start.rounds() => Some(seat),
            _ => None,
        }
    }

    fn choose(&self, view: &View) -> Option<Action> {
        let (seat, decision) = (view.seat()?, view.asked()?);
        if decision == Decision::Place {
            return Some(Action::Place(self.cards));
        }
        let moves = self.players.of(seat).moves(view, &self.memories[seat])?;
        moves.draw(view, self.words[seat][decision as usize])
    }

    /// What `action` is worth to `me`: its chance to win after the round, and a bonus for being rare.
    fn worth(&self, game: &MarbleMaster, me: Seat, action: Action, chance: f32) -> Option<f32> {
        let mut game = game.clone();
        game.apply(Move::Seat(me, action), &mut |_, _| ()).ok()?;
        while let Some(seat) = self.due(&game) {
            game.apply(Move::Seat(seat, self.choose(&game.view(seat))?), &mut |_, _| ()).ok()?;
        }
        let wins = self.players.learner.win_chances(&game, self.start.marbles())[me];
        let is_placement = action.decision() == Decision::Place;
        let temperature = if is_placement { self.players.temperature } else { self.temperature };
        Some(wins - temperature * libm::logf(chance))
    }

    fn compare_moves(
        &self,
        game: &MarbleMaster,
        view: &View,
        random: &mut Random,
        gradient: &mut Policy,
    ) -> Option<()> {
        let (me, learner, trace) = (view.seat()?, self.players.learner, &mut Trace::default());
        let moves = learner.trace_moves(view, &self.memories[me], trace)?;
        let (mut weights, mut worths) = ([0.0; MOST_MOVES], [0.0; MOST_MOVES]);
        for (at, (action, &chance)) in MarbleMaster::legal(view).zip(moves.chances()).enumerate() {
            // The plain policy gradient weighs a move by its chance, so one that has fallen out of use
            // never comes back. The square root mends that, and leads to the same policy in the end.
            let weight = chance.sqrt();
            // An unlikely move is tried only sometimes, and then counts for the times that it was not.
            let tried = (0.05 + 2.5 * weight).min(1.0);
            if weighted::fraction(random.word()) < tried {
                (weights[at], worths[at]) = (weight / tried, self.worth(game, me, action, chance)?);
            }
        }
        if weighted::normalise(&mut weights) > 0.0 {
            let mean: f32 = weights.iter().zip(worths).map(|(weight, worth)| weight * worth).sum();
            let slopes: [f32; MOST_MOVES] =
                std::array::from_fn(|at| weights[at] * (worths[at] - mean));
            learner.add_gradient(trace, &slopes[..moves.chances().len()], gradient);
        }
        Some(())
    }

    fn compare_placements(
        &self,
        game: &MarbleMaster,
        view: &View,
        random: &mut Random,
        gradient: &mut Policy,
    ) -> Option<()> {
        let (me, learner, trace) = (view.seat()?, self.players.learner, &mut Trace::default());
        let placements = learner.trace_placements(view, trace)?;
        let mut tried = [(Card::ALL, 0.0); PLACEMENTS];
        for (cards, worth) in &mut tried {
            *cards = placements.draw(random);
            *worth = self.worth(game, me, Action::Place(*cards), placements.chance(*cards))?;
        }
        let mean = tried.iter().map(|(_, worth)| worth).sum::<f32>() / PLACEMENTS as f32;
        let mut slopes = [[0.0; 7]; 7];
        for (cards, worth) in tried {
            for (slot, card) in slopes.iter_mut().zip(cards) {
                slot[card] += (worth - mean) / PLACEMENTS as f32;
            }
        }
        learner.add_gradient(trace, slopes.as_flattened(), gradient);
        Some(())
    }
}

/// From 1 to 3, as the leader nears the goal. More is then at stake in each move, and without more
/// mixing the policy would become easy to predict just when that matters.
fn stakes(game: &MarbleMaster) -> f32 {
    let most = game.marbles().into_iter().fold(0, u32::max) as f32;
    (1.0 + 5.0 * (most / game.rules().goal() as f32 - 0.45)).clamp(1.0, 3.0)
}

//! Advice for a person: hints before a move, and second thoughts after it.

use crate::{Decider, Game, Random};
use serde::{Deserialize, Serialize};

/// A [`Decider`] that can say what it would do, and why, without doing it.
pub trait Advisor<G: Game>: Decider<G> {
    /// The move that `decide` would make from the same stream, or `None` off the seat's turn.
    fn advise(&self, view: &G::View, random: &mut Random) -> Option<Advice<G::Action>>;

    /// How the view's seat could have done better than `played`, going only by what it knows. `None`
    /// if no move is clearly better, which is all that an advisor says by default.
    fn improve_on(
        &self,
        _view: &G::View,
        _played: G::Action,
        _random: &mut Random,
    ) -> Option<Improvement<G::Action>> {
        None
    }
}

/// An [`Advisor`]'s answer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Advice<A> {
    /// The move to make.
    pub action: A,
    /// An estimate, from 0 to 1, of the seat's chance to win after it.
    pub win_chance: f64,
    /// Why, in one line.
    pub reason: String,
}

impl<A> Advice<A> {
    pub fn new(action: A, win_chance: f64, reason: String) -> Self {
        Self { action, win_chance, reason }
    }
}

/// A move that is better than one that was played.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Improvement<A> {
    /// The better move.
    pub advice: Advice<A>,
    /// An estimate of how much higher the chance to win is after it, from 0 to 1.
    pub gain: f64,
}

impl<A> Improvement<A> {
    pub fn new(advice: Advice<A>, gain: f64) -> Self {
        Self { advice, gain }
    }
}

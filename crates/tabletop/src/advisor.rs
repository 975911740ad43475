//! Advice for a person: hints before a move, and second thoughts after it.

use crate::{Decider, Game, Random};

/// A [`Decider`] that can say what it would do, and why, without doing it.
pub trait Advisor<G: Game>: Decider<G> {
    /// The move that `decide` would make from the same stream, or `None` off the seat's turn.
    ///
    /// ```
    /// # use marble_bots::Expert;
    /// # use marble_core::{Advisor, Game, MarbleMaster, Random, Role, Rules, SEATS};
    /// let game = MarbleMaster::after_rounds(Rules::default(), 0, [20; 4], Role::ALL)?;
    /// let advice = Expert::default().advise(&game.view(SEATS[2]), &mut Random::new(1)).unwrap();
    /// println!("{}, because {}", advice.action, advice.reason);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    fn advise(&self, view: &G::View, random: &mut Random) -> Option<Advice<G::Action>>;

    /// How the view's seat could have done better than `played`, going only by what it knows. `None`
    /// if no move is clearly better, which is all that an advisor says by default.
    ///
    /// ```
    /// # use wgg_core::{Advisor, Game, PLAYER, Random, Table, WarOfGods};
    /// let mut table = Table::new(WarOfGods::default(), 42);
    /// table.roll()?;
    /// let (view, expert) = (table.view(PLAYER), wgg_bots::Expert::default());
    /// let judge = |played| expert.improve_on(&view, played, &mut Random::new(1));
    /// let worst = WarOfGods::legal(&view).filter_map(judge).map(|better| better.gain).fold(0.0, f64::max);
    /// assert!(worst > 0.0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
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
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Advice<A> {
    /// The move to make.
    pub action: A,
    /// An estimate, from 0 to 1, of the seat's chance to win after it.
    pub win_chance: f64,
    /// Why, in one line.
    pub reason: String,
}

impl<A> Advice<A> {
    /// Advice from its parts.
    pub fn new(action: A, win_chance: f64, reason: String) -> Self {
        Self { action, win_chance, reason }
    }
}

/// A move that is better than one that was played.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Improvement<A> {
    /// The better move.
    pub advice: Advice<A>,
    /// An estimate of how much higher the chance to win is after it, from 0 to 1.
    pub gain: f64,
}

impl<A> Improvement<A> {
    /// An improvement from its parts.
    pub fn new(advice: Advice<A>, gain: f64) -> Self {
        Self { advice, gain }
    }
}

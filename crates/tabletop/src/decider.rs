//! Whoever plays a seat: a person, a bot, a script or another program.

use crate::{Game, Outcome, Random, Seat};
use std::error::Error;

/// Plays one seat. It gets that seat's view, events and random stream, and nothing else.
///
/// Only [`decide`](Self::decide) must be written. For a closure, see [`decide_with`].
///
/// ```
/// use marble_core::{Action, Decider, Event, Game, MarbleMaster, Random, Stop, Table, View};
///
/// /// Makes the first legal move, and counts the picks that it hears of.
/// #[derive(Clone, Copy)]
/// struct Counter(u32);
///
/// impl Decider<MarbleMaster> for Counter {
///     fn decide(&mut self, view: &View, _: &mut Random) -> Result<Action, Stop> {
///         MarbleMaster::legal_nth(view, 0).ok_or(Stop::NoMove)
///     }
///
///     fn observe(&mut self, event: &Event) -> Result<(), Stop> {
///         self.0 += u32::from(matches!(event, Event::Picked { .. }));
///         Ok(())
///     }
/// }
///
/// let (mut table, mut seats) = (Table::new(MarbleMaster::default(), 42), [Counter(0); 4]);
/// table.play(&mut seats)?;
/// assert_eq!(seats[0].0, 4 * table.game().rounds());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[auto_impl::auto_impl(&mut, Box)]
pub trait Decider<G: Game> {
    /// Chooses a move. Draw from `random` alone, and the seed will reproduce the game.
    fn decide(&mut self, view: &G::View, random: &mut Random) -> Result<G::Action, Stop>;

    /// Called as a game begins. Forget here anything from earlier games that could affect a choice.
    fn start(&mut self, _seat: Seat, _rules: &G::Rules, _random: &mut Random) -> Result<(), Stop> {
        Ok(())
    }

    /// Called for each event that this seat may know of.
    fn observe(&mut self, _event: &G::Event) -> Result<(), Stop> {
        Ok(())
    }

    /// Called when the game is over.
    fn end(&mut self, _outcome: Outcome) -> Result<(), Stop> {
        Ok(())
    }

    /// Called when no more games will be played. This is the last chance to report a failure, such
    /// as a program that crashed after its last move.
    fn close(&mut self) -> Result<(), Stop> {
        Ok(())
    }

    /// Called in place of `decide` for each of this seat's recorded moves when a game is resumed.
    /// It must draw from `random` what `decide` drew. By default it decides and ignores the move.
    fn catch_up(&mut self, view: &G::View, random: &mut Random) -> Result<(), Stop> {
        self.decide(view, random).map(drop)
    }

    /// Whether [`observe`](Self::observe) matters. A table where nobody listens plays faster.
    fn listens(&self) -> bool {
        true
    }
}

/// Why a [`Decider`] gave no move. The game stays as it was, and can go on later.
#[derive(Debug, thiserror::Error)]
pub enum Stop {
    #[error("left the game")]
    Quit,
    #[error("has no move to make")]
    NoMove,
    /// It failed, for this reason.
    #[error("{0}")]
    Failed(Box<dyn Error + Send + Sync>),
}

impl Stop {
    /// A failure, from an error or a message.
    pub fn failed(cause: impl Into<Box<dyn Error + Send + Sync>>) -> Self {
        Self::Failed(cause.into())
    }
}

/// Plays any game by choosing evenly among the legal moves: see [`Game::random_legal`].
#[derive(Clone, Copy, Debug, Default)]
pub struct RandomBot;

impl<G: Game> Decider<G> for RandomBot {
    #[inline]
    fn decide(&mut self, view: &G::View, random: &mut Random) -> Result<G::Action, Stop> {
        match G::random_legal(view, random) {
            Some(action) => Ok(action),
            None => Err(Stop::NoMove),
        }
    }

    fn listens(&self) -> bool {
        false
    }
}

/// A [`Decider`] made from a closure, which returns `None` when it has no move.
/// [`Roster`](crate::Roster) has an example.
pub fn decide_with<G: Game>(
    choose: impl FnMut(&G::View, &mut Random) -> Option<G::Action>,
) -> impl Decider<G> {
    struct Closure<F>(F);

    impl<G: Game, F: FnMut(&G::View, &mut Random) -> Option<G::Action>> Decider<G> for Closure<F> {
        fn decide(&mut self, view: &G::View, random: &mut Random) -> Result<G::Action, Stop> {
            self.0(view, random).ok_or(Stop::NoMove)
        }

        fn listens(&self) -> bool {
            false
        }
    }

    Closure(choose)
}

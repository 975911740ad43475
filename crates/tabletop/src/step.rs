//! One move with what came of it, or why it could not be made.

use crate::{Audience, Decider, Game, Move, Outcome, Seat, Stop, Viewer};

/// A move that was made, with its events. It holds secrets: show it to players through
/// [`seen_by`](Self::seen_by) or [`tell`](Self::tell).
#[derive(Clone, Debug, PartialEq)]
pub struct Step<G: Game> {
    /// The move.
    pub played: Move<G>,
    /// What happened, in order.
    pub events: Vec<(Audience, G::Event)>,
    /// How many rounds are complete after it.
    pub rounds: u32,
    /// How the game ended, if this move ended it.
    pub outcome: Option<Outcome>,
}

impl<G: Game> Step<G> {
    /// Makes a move in `game` and collects its events.
    ///
    /// The error is the rule that the move breaks. The game is then unchanged.
    pub fn apply(game: &mut G, played: Move<G>) -> Result<Self, G::Illegal> {
        let mut events = Vec::new();
        game.apply(played, &mut |audience, event| events.push((audience, event)))?;
        Ok(Self { played, events, rounds: game.rounds(), outcome: game.turn().outcome() })
    }

    /// The events that a seat or other [`Viewer`] may see.
    pub fn seen_by(&self, viewer: impl Into<Viewer>) -> impl Iterator<Item = &G::Event> {
        viewer.into().filter(self.events.iter())
    }

    /// Gives each decider, in seat order, its events and then the outcome if there is one.
    ///
    /// It fails with [`PlayError::Stopped`] for the first decider that failed. The others have
    /// still been told.
    pub fn tell(&self, deciders: &mut [impl Decider<G>]) -> Result<(), PlayError<G>> {
        let mut told = Ok(());
        for (audience, event) in &self.events {
            told = told.and(tell_event(deciders, *audience, event));
        }
        told.and(self.outcome.map_or(Ok(()), |outcome| tell_outcome(deciders, outcome)))
    }
}

/// Calls `tell` for every decider, and gives the first failure.
#[inline(always)]
pub(crate) fn tell_each<G: Game, D: Decider<G>>(
    deciders: &mut [D],
    mut tell: impl FnMut(Seat, &mut D) -> Result<(), Stop>,
) -> Result<(), PlayError<G>> {
    let mut failure = None;
    for (seat, decider) in Seat::all(G::SEATS).zip(deciders) {
        if let Err(stop) = tell(seat, decider) {
            failure.get_or_insert(PlayError::Stopped { seat, stop });
        }
    }
    failure.map_or(Ok(()), Err)
}

pub(crate) fn tell_event<G: Game>(
    deciders: &mut [impl Decider<G>],
    audience: Audience,
    event: &G::Event,
) -> Result<(), PlayError<G>> {
    tell_each(deciders, |seat, decider| match Viewer::Seat(seat).sees(audience) {
        true => decider.observe(event),
        false => Ok(()),
    })
}

pub(crate) fn tell_outcome<G: Game>(
    deciders: &mut [impl Decider<G>],
    outcome: Outcome,
) -> Result<(), PlayError<G>> {
    tell_each(deciders, |_, decider| decider.end(outcome))
}

/// Why a [`Table`](crate::Table) could not go on. Its game is still a valid one.
#[derive(Debug, thiserror::Error)]
pub enum PlayError<G: Game> {
    #[error("illegal move: {why}")]
    Illegal { played: Move<G>, why: G::Illegal },
    /// A decider quit or failed.
    #[error("{seat} stopped: {stop}")]
    Stopped { seat: Seat, stop: Stop },
    #[error("the game is not waiting for that kind of move")]
    NotDue,
    /// There must be one decider for each seat.
    #[error("{} needs {} deciders, not {given}", G::NAME, G::SEATS)]
    SeatCount {
        /// How many there were.
        given: usize,
    },
}

/// Follows a game as the referee sees it, while [`Table::play_watched`](crate::Table::play_watched) runs.
pub trait Watcher<G: Game> {
    /// Called for each event of the move that is being made.
    fn event(&mut self, _audience: Audience, _event: &G::Event) {}

    /// Called after those events, with the game that the move has led to.
    fn moved(&mut self, _played: &Move<G>, _game: &G) {}

    /// Asked after each move. If it is true, the game is left unfinished.
    fn wants_to_stop(&self) -> bool {
        false
    }
}

impl<G: Game> Watcher<G> for () {}

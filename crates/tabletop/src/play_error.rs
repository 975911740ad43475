//! Why a table could not go on.

use crate::{Game, Move, Seat, Stop};

/// Why a [`Table`](crate::Table) could not go on. Its game is still a valid one.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum PlayError<G: Game> {
    /// The move was refused, and the game is unchanged.
    #[error("illegal move: {why}")]
    Illegal {
        /// The move.
        played: Move<G>,
        /// The rule that it breaks.
        why: G::Illegal,
    },
    /// A decider quit or failed.
    #[error("{seat} stopped: {stop}")]
    Stopped {
        /// Its seat.
        seat: Seat,
        /// Its reason.
        stop: Stop,
    },
    /// The call does not fit the game's turn, such as a roll when a seat must decide.
    #[error("the game is not waiting for that kind of move")]
    NotDue,
    /// There must be one decider for each seat.
    #[error("{} needs {} deciders, not {given}", G::NAME, G::SEATS)]
    SeatCount {
        /// How many there were.
        given: usize,
    },
}

//! Why a table could not go on.

use crate::{Game, Move, Seat, Stop};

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

//! Why a move is refused.

use crate::{Decision, Slot};
use tabletop::Seat;

/// The rule that a move breaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Illegal {
    /// Someone else moves next, or the game is over.
    #[error("it is not your turn")]
    NotYourTurn,
    /// The seat must make this other kind of move first.
    #[error("{0} must {1} now")]
    WrongDecision(Seat, Decision),
    /// The deal repeats a role.
    #[error("each of the four roles must be dealt once")]
    NotEveryRole,
    /// The placement repeats a card.
    #[error("each of the seven cards must be placed once")]
    NotEveryCard,
    /// The order repeats a seat or names one that is not there.
    #[error("each of the four seats must be in the order once")]
    NotEverySeat,
    /// The swap names one slot twice.
    #[error("the two slots must be different")]
    SameSlot,
    /// The targets are one seat twice.
    #[error("the two targets must be different")]
    SameSeat,
    /// A target is not at the table.
    #[error("there is no {0}: they go from 0 to 3")]
    NoSuchSeat(Seat),
    /// The slot is taken.
    #[error("slot {0} has been picked already")]
    AlreadyPicked(Slot),
}

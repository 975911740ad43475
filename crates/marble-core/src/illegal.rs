//! Why a move is refused.

use crate::{Decision, Slot};
use tabletop::Seat;

/// The rule that a move breaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Illegal {
    #[error("it is not your turn")]
    NotYourTurn,
    /// The seat must make this other kind of move first.
    #[error("{0} must {1} now")]
    WrongDecision(Seat, Decision),
    #[error("each of the four roles must be dealt once")]
    NotEveryRole,
    #[error("each of the seven cards must be placed once")]
    NotEveryCard,
    #[error("each of the four seats must be in the order once")]
    NotEverySeat,
    #[error("the two slots must be different")]
    SameSlot,
    #[error("the two targets must be different")]
    SameSeat,
    #[error("there is no {0}: they go from 0 to 3")]
    NoSuchSeat(Seat),
    #[error("slot {0} has been picked already")]
    AlreadyPicked(Slot),
}

//! Why a move is refused.

use crate::{Decision, Element};
use tabletop::Seat;

/// The rule that a move breaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Illegal {
    #[error("it is not your turn")]
    NotYourTurn,
    /// The seat must make this other kind of move first.
    #[error("{0} must {1} now")]
    WrongDecision(Seat, Decision),
    #[error("the cards must be dealt first")]
    NotDealt,
    #[error("the cards are dealt already: the dice must be rolled now")]
    AlreadyDealt,
    #[error("the deck has no card at position {0}")]
    NoSuchCard(u16),
    #[error("card {0} is dealt twice")]
    DealtTwice(u16),
    #[error("the deal has no open pillar")]
    NoOpenPillar,
    #[error("the {0} pillar is closed: both sides need a card with {0} power above 0")]
    ClosedPillar(Element),
    #[error("that card has no {0} power, so it cannot be sent")]
    NoPower(Element),
}

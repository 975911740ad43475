//! Why a move is refused.

use crate::{Decision, Element};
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
    /// Dice came before the deal.
    #[error("the cards must be dealt first")]
    NotDealt,
    /// A second deal came instead of dice.
    #[error("the cards are dealt already: the dice must be rolled now")]
    AlreadyDealt,
    /// The deal names a position past the end of the deck.
    #[error("the deck has no card at position {0}")]
    NoSuchCard(u16),
    /// The deal repeats a card.
    #[error("card {0} is dealt twice")]
    DealtTwice(u16),
    /// No round could be played with this deal.
    #[error("the deal has no open pillar")]
    NoOpenPillar,
    /// One side has nothing to send there.
    #[error("the {0} pillar is closed: both sides need a card with {0} power above 0")]
    ClosedPillar(Element),
    /// The card has 0 in the pillar's element.
    #[error("that card has no {0} power, so it cannot be sent")]
    NoPower(Element),
}

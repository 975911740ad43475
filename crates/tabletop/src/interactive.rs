//! What a front end must know of a game, beyond its moves.

use crate::{Seat, record::Recordable};

/// A game that people can play: their moves can be checked, and collected, before they are made.
pub trait Interactive: Recordable {
    /// Whether seats have secrets from each other.
    const HAS_SECRETS: bool;

    /// Whether the view's seat may make this move.
    ///
    /// # Errors
    /// The rule that the move would break.
    fn check(view: &Self::View, action: Self::Action) -> Result<(), Self::Illegal>;

    /// The view from which `seat` chooses, while seats are choosing in secret and none may hear
    /// of another's choice. It has no legal move if the seat has nothing left to choose. At any
    /// other time it is `None`, for every seat.
    ///
    /// The engine takes such moves one by one, so a front end that asked in that order would show
    /// who has one to make. At least one ordinary move must come between two such phases.
    ///
    /// ```
    /// use marble_core::{Decision, Interactive, MarbleMaster, Role, Rules, SEATS};
    ///
    /// // The Master at seat 2 moves first, but the Gambler at seat 3 can already choose.
    /// let game = MarbleMaster::after_rounds(Rules::default(), 0, [20; 4], Role::ALL)?;
    /// assert_eq!(game.simultaneous_view(SEATS[3]).unwrap().asked(), Some(Decision::Order));
    /// assert_eq!(game.simultaneous_view(SEATS[0]).unwrap().asked(), None);
    /// # Ok::<(), marble_core::PositionError>(())
    /// ```
    fn simultaneous_view(&self, _seat: Seat) -> Option<Self::View> {
        None
    }
}

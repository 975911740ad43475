//! What a front end must know of a game, beyond its moves.

use crate::{Seat, record::Recordable};

/// A game that people can play: their moves can be checked, and collected, before they are made.
pub trait Interactive: Recordable {
    /// Whether seats have secrets from each other.
    const HAS_SECRETS: bool;

    /// Whether the view's seat may make this move.
    ///
    /// The error is the rule that the move would break.
    fn check(view: &Self::View, action: Self::Action) -> Result<(), Self::Illegal>;

    /// The view from which `seat` chooses during a phase in which several seats choose in secret.
    /// The view has no legal move if the seat has nothing left to choose. Outside such a phase the
    /// result is `None` for every seat.
    ///
    /// The engine takes these moves one at a time. A front end that asked in that order would show
    /// who has a move to make, so it should use this view to ask everyone at once. A game must have
    /// at least one ordinary move between two such phases.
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

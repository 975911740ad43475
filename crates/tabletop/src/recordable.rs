//! What a game must provide in order to be recorded, and to be played by people.

use crate::{Game, Seat};
use serde::{Serialize, de::DeserializeOwned};

/// A game that can be written to a record and read back.
pub trait Recordable: Game {
    /// The game's own keys in a header: all that is needed to begin it. Put any settings under
    /// the key `rules`. A game with none can use `()`.
    type Setup: Serialize + DeserializeOwned;
    /// The game's own keys in a [`Summary`].
    type Standing: Serialize;

    /// How this game began.
    fn setup(&self) -> Self::Setup;

    /// A game that has not begun.
    ///
    /// It fails if no game can be played with this setup.
    fn from_setup(setup: Self::Setup) -> Result<Self, Box<dyn std::error::Error + Send + Sync>>;

    /// How things stand now, secrets included.
    fn standing(&self) -> Self::Standing;

    /// The game's result so far, as `replay --json` prints it.
    fn summary(&self) -> Summary<Self::Standing> {
        let outcome = self.turn().outcome();
        Summary {
            finished: outcome.is_some(),
            winner: outcome.and_then(|outcome| outcome.winner),
            rounds: self.rounds(),
            standing: self.standing(),
        }
    }
}

/// A game's result so far.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Summary<S> {
    /// Whether the game is over.
    pub finished: bool,
    /// `None` for a draw or an unfinished game.
    pub winner: Option<Seat>,
    /// How many rounds are complete.
    pub rounds: u32,
    /// The game's own keys.
    #[serde(flatten)]
    pub standing: S,
}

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

//! What a game must provide in order to be recorded.

use crate::{Game, Seat};
use serde::{Serialize, de::DeserializeOwned};

/// A game that can be written to a record and read back.
pub trait Recordable: Game {
    /// The game's own keys in a header: all that is needed to begin it.
    type Setup: Serialize + DeserializeOwned;
    /// The game's own keys in a [`Summary`].
    type Standing: Serialize;

    /// How this game began.
    fn setup(&self) -> Self::Setup;

    /// A game that has not begun.
    ///
    /// # Errors
    /// If no game can be played with this setup.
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
#[non_exhaustive]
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

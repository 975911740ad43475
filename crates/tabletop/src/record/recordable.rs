//! What a game must provide in order to be recorded.

use crate::{Game, Seat, text::excerpt};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Value, json};
use std::fmt::Display;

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

/// The default game, with the settings in `changes` in place of its own. The settings are the key
/// `rules` of its [setup](Recordable::Setup).
///
/// The error is a message that is safe to print, if the game has no such settings or refuses them.
pub fn with_rules<G: Recordable + Default>(changes: Value) -> Result<G, String> {
    let refused = |why: &dyn Display| excerpt(&why.to_string(), 300);
    if changes == json!({}) {
        return Ok(G::default());
    }
    let mut setup = json!(G::default().setup());
    match (setup.get_mut("rules").ok_or("this game has no settings")?, changes) {
        (Value::Object(rules), Value::Object(changes)) => rules.extend(changes),
        (rules, whole) => *rules = whole,
    }
    let setup = serde_json::from_value(setup).map_err(|why| refused(&why))?;
    G::from_setup(setup).map_err(|why| refused(&why))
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

//! What the package needs to know of each game, beyond the engine's own traits.

use crate::{Error, Observer, Result};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;
use tabletop::{Bot, Interactive, Move, Random, Seat};
use tabletop_text::{Narrator, Transcript};

/// One of the two games.
pub trait PythonGame: Interactive + Serialize + DeserializeOwned {
    /// Its observations and actions.
    type Observer: Observer<Self>;
    /// Its words.
    type Narrator: Transcript<Game = Self>;

    /// Moves that fit what the view's seat knows, which is `events`.
    fn resample(
        view: &Self::View,
        events: &[Self::Event],
        random: &mut Random,
    ) -> Option<Vec<Move<Self>>>;

    /// The game before its first move, as far as a seat can tell from its events.
    fn start_for(rules: Self::Rules, events: &[Self::Event]) -> Option<Self>;

    /// A game that has not begun, from the keys that it has in a record's header.
    fn from_json(setup: Value) -> Result<Self> {
        Self::from_setup(serde_path_to_error::deserialize(setup).map_err(Error::value)?)
            .map_err(Error::value)
    }

    /// A new built-in bot.
    fn bot(name: &str) -> Result<Bot<Self>> {
        let roster = Self::Narrator::roster();
        let name = roster.find(name).map_err(Error::value)?;
        Ok(roster.bot(name).expect("the roster has just found it"))
    }

    /// The seat of this number.
    fn seat(number: i64) -> Result<Seat> {
        let seat = u8::try_from(number).ok().filter(|&seat| usize::from(seat) < Self::SEATS);
        let unknown = || {
            Error::value(format_args!(
                "there is no seat {number}: they go from 0 to {}",
                Self::SEATS - 1
            ))
        };
        seat.map(Seat::new).ok_or_else(unknown)
    }

    /// What `seat` gets for the game as it stands. The winner gets 1, and the rewards sum to 0.
    fn reward(&self, seat: Seat) -> f64 {
        match self.turn().outcome().and_then(|outcome| outcome.winner) {
            Some(winner) if winner == seat => 1.0,
            Some(_) => -1.0 / (Self::SEATS - 1) as f64,
            None => 0.0,
        }
    }
}

//! The first line of a recorded game.

use super::error::{Fault, explain_at};
use super::{FORMAT, Recordable};
use crate::{Table, text::excerpt};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

const MAX_STRING_BYTES: usize = 16 << 10;

/// How a recorded game began, and who played it.
#[derive(Clone, Debug, PartialEq)]
pub struct Header<G> {
    /// The game before its first move.
    pub game: G,
    /// The seed. Replaying does not need it; resuming the same game does.
    pub seed: Option<u64>,
    /// Which game of the seed this is.
    pub game_number: u64,
    /// What kind of player had each seat, such as `human` or `greedy`.
    pub seats: Option<Vec<String>>,
    /// The players' names.
    pub names: Option<Vec<String>>,
    /// A tag for the file where the run was saving what outlasts a game.
    pub saving_to: Option<String>,
}

/// Read on its own first, as the other keys may mean something else in a later format.
#[derive(Deserialize)]
struct Format {
    format: u64,
}

/// Read next, as the other keys mean nothing in another game.
#[derive(Serialize, Deserialize)]
struct Kind {
    format: u64,
    game: String,
}

#[derive(Serialize, Deserialize)]
struct Run {
    #[serde(skip_serializing_if = "Option::is_none")]
    seed: Option<u64>,
    game_number: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    seats: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    names: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    saving_to: Option<String>,
}

#[derive(Serialize)]
struct Keys<S> {
    #[serde(flatten)]
    kind: Kind,
    #[serde(flatten)]
    run: Run,
    #[serde(flatten)]
    setup: S,
}

impl<G: Recordable> Header<G> {
    /// The shortest header for a game that has not begun.
    pub fn new(game: G) -> Self {
        Self { game, seed: None, game_number: 1, seats: None, names: None, saving_to: None }
    }

    /// The header for a table that has not begun, with its seed and game number.
    pub fn of(table: &Table<G>) -> Self {
        let (seed, game_number) = (Some(table.seed()), table.game_number());
        Self { seed, game_number, ..Self::new(table.game().clone()) }
    }

    pub(super) fn keys(&self) -> impl Serialize {
        let Self { game, seed, game_number, seats, names, saving_to } = self.clone();
        Keys {
            kind: Kind { format: FORMAT, game: G::NAME.into() },
            run: Run { seed, game_number: Some(game_number), seats, names, saving_to },
            setup: game.setup(),
        }
    }

    pub(super) fn parse(line: &str) -> Result<Self, Fault> {
        let Format { format } = part(line)?;
        match format {
            0 => return Err(Fault::Header("there is no format 0".into())),
            1..=FORMAT => {}
            _ => return Err(Fault::NewerFormat(format)),
        }
        let Kind { game, .. } = part(line)?;
        if game != G::NAME {
            return Err(Fault::OtherGame { found: excerpt(&game, 40), expected: G::NAME });
        }
        let Run { seed, game_number, seats, names, saving_to } = part(line)?;
        for (key, list) in [("seats", &seats), ("names", &names)] {
            if list.as_ref().is_some_and(|list| list.len() != G::SEATS) {
                return Err(Fault::Header(format!("\"{key}\" must have {} entries", G::SEATS)));
            }
        }
        for (key, texts) in [
            ("seats", seats.as_deref().unwrap_or_default()),
            ("names", names.as_deref().unwrap_or_default()),
            ("saving_to", saving_to.as_slice()),
        ] {
            if texts.iter().any(|text| text.len() > MAX_STRING_BYTES) {
                let why = format!("\"{key}\" has text that is longer than the limit of 16 KiB");
                return Err(Fault::Header(why));
            }
        }
        let game = G::from_setup(setup(line)?).map_err(|why| Fault::Header(why.to_string()))?;
        Ok(Self { game, seed, game_number: game_number.unwrap_or(1), seats, names, saving_to })
    }
}

/// A setup that holds nothing, such as `()`, has no keys, and serde reads it only from `null`.
fn setup<T: DeserializeOwned>(line: &str) -> Result<T, Fault> {
    match serde_json::from_str("null") {
        Ok(nothing) if size_of::<T>() == 0 => Ok(nothing),
        _ => part(line),
    }
}

/// Reads the keys that `T` has, and ignores the others.
fn part<T: DeserializeOwned>(line: &str) -> Result<T, Fault> {
    let mut json = serde_json::Deserializer::from_str(line);
    serde_path_to_error::deserialize(&mut json).map_err(|error| {
        let key = error.path().iter().next().map(|_| error.path().to_string());
        Fault::Header(explain_at(error.inner(), key.as_deref()))
    })
}

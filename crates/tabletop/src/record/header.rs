//! The first line of a recorded game.

use super::error::{FORMAT, Fault, explain_at};
use crate::{Seat, Table, recordable::Recordable, text::excerpt};
use serde::de::{DeserializeOwned, Error, IgnoredAny};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::{Value, json};

/// The limit for a player's name, and for any other text that a header has for every game.
pub const MAX_NAME_BYTES: usize = 16 << 10;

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
    /// Why a league's record stops where it does.
    pub forfeit: Option<Forfeit>,
}

/// A bot's failure, which lost it the game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Forfeit {
    pub seat: Seat,
    /// What it did, in words that follow its name.
    pub cause: String,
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

/// Read before the lists themselves, as this takes no memory however long they are.
#[derive(Deserialize)]
struct Lengths {
    seats: Option<Vec<IgnoredAny>>,
    names: Option<Vec<IgnoredAny>>,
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
    #[serde(skip_serializing_if = "Option::is_none")]
    forfeit: Option<Forfeit>,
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
        Self {
            game,
            seed: None,
            game_number: 1,
            seats: None,
            names: None,
            saving_to: None,
            forfeit: None,
        }
    }

    /// The header for a table that has not begun, with its seed and game number.
    pub fn of(table: &Table<G>) -> Self {
        let (seed, game_number) = (Some(table.seed()), table.game_number());
        Self { seed, game_number, ..Self::new(table.game().clone()) }
    }

    pub(crate) fn keys(&self) -> impl Serialize {
        let Self { game, seed, game_number, seats, names, saving_to, forfeit } = self.clone();
        Keys {
            kind: Kind { format: FORMAT, game: G::NAME.into() },
            run: Run { seed, game_number: Some(game_number), seats, names, saving_to, forfeit },
            setup: game.setup(),
        }
    }

    pub(super) fn parse(line: &str) -> Result<Self, Fault> {
        let game = game_in(line)?;
        if game != G::NAME {
            return Err(Fault::OtherGame { found: excerpt(&game, 40), expected: G::NAME });
        }
        let Lengths { seats, names } = part(line)?;
        for (key, list) in [("seats", &seats), ("names", &names)] {
            if list.as_ref().is_some_and(|list| list.len() != G::SEATS) {
                return Err(Fault::Header(format!("\"{key}\" must have {} entries", G::SEATS)));
            }
        }
        let Run { seed, game_number, seats, names, saving_to, forfeit } = part(line)?;
        for (key, texts) in [
            ("seats", seats.as_deref().unwrap_or_default()),
            ("names", names.as_deref().unwrap_or_default()),
            ("saving_to", saving_to.as_slice()),
            (
                "forfeit",
                forfeit.as_ref().map_or(&[], |forfeit| std::slice::from_ref(&forfeit.cause)),
            ),
        ] {
            if texts.iter().any(|text| text.len() > MAX_NAME_BYTES) {
                let why = format!("\"{key}\" has text that is longer than the limit of 16 KiB");
                return Err(Fault::Header(why));
            }
        }
        let game = begin(part(line)?).map_err(Fault::Header)?;
        Ok(Self {
            game,
            seed,
            game_number: game_number.unwrap_or(1),
            seats,
            names,
            saving_to,
            forfeit,
        })
    }
}

/// The name of the game that a header is for.
pub(super) fn game_in(line: &str) -> Result<String, Fault> {
    match part::<Format>(line)?.format {
        0 => Err(Fault::Header("there is no format 0".into())),
        1..=FORMAT => Ok(part::<Kind>(line)?.game),
        newer => Err(Fault::NewerFormat(newer)),
    }
}

/// The default game, with the settings in `changes` in place of its own. The settings are the key
/// `rules` of its [setup](Recordable::Setup). The error is safe to print.
pub fn with_rules<G: Recordable + Default>(changes: Value) -> Result<G, String> {
    if changes == json!({}) {
        return Ok(G::default());
    }
    let mut setup = json!(G::default().setup());
    match (setup.get_mut("rules").ok_or("this game has no settings")?, changes) {
        (Value::Object(rules), Value::Object(changes)) => rules.extend(changes),
        (rules, whole) => *rules = whole,
    }
    let setup = serde_json::from_value(setup).map_err(|why| why.to_string());
    setup.and_then(begin).map_err(|why| excerpt(&why, 300))
}

fn begin<G: Recordable>(StrictSetup(setup): StrictSetup<G::Setup>) -> Result<G, String> {
    G::from_setup(setup).map_err(|why| why.to_string())
}

/// A game's setup, which refuses a setting that the game would pass over in silence.
struct StrictSetup<S>(S);

impl<'de, S: DeserializeOwned> Deserialize<'de> for StrictSetup<S> {
    fn deserialize<D: Deserializer<'de>>(keys: D) -> Result<Self, D::Error> {
        // A setup that holds nothing, such as `()`, has no keys, and serde reads it only from `null`.
        if let Some(nothing) = serde_json::from_str("null").ok().filter(|_| size_of::<S>() == 0) {
            return Ok(Self(nothing));
        }
        let mut unknown = None;
        let setup = serde_ignored::deserialize(keys, |path| {
            unknown = unknown.take().or(path.to_string().strip_prefix("rules.").map(String::from));
        })?;
        let refuse = |key| Err(Error::custom(format_args!("there is no setting \"{key}\"")));
        unknown.map_or(Ok(Self(setup)), refuse)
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

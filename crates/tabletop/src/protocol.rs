//! The lines that a bot in another process is sent. It answers each
//! [`Message::Decide`] with one line that holds a [`Game::Action`].
//!
//! A bot written in Rust can read them with `serde_json`, passing over any line that it cannot
//! read, since later releases may add messages.
//!
//! ```
//! use marble_core::MarbleMaster;
//! use tabletop::protocol::Message;
//!
//! let message: Message<MarbleMaster> = serde_json::from_str(r#"{"end":{"winner":null}}"#)?;
//! assert!(matches!(message, Message::End(outcome) if outcome.winner.is_none()));
//! # Ok::<(), serde_json::Error>(())
//! ```

use crate::{Game, Outcome, Random, Seat};
use serde::{Deserialize, Serialize};

/// The protocol's version, as [`Start::protocol`] gives it.
pub const VERSION: u32 = 1;

/// Past this many legal moves only the first is listed, as a pattern for the others.
const MOST_LISTED: u32 = 1_000;

/// One line of a bot's input.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound = "", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Message<G: Game> {
    /// A game begins.
    Start(Start<G>),
    /// Something happened that the bot's seat may know.
    Event(G::Event),
    /// The bot must answer with a move.
    Decide(Decide<G>),
    /// The game is over.
    End(Outcome),
}

/// What a bot is told when a game begins.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound = "")]
#[non_exhaustive]
pub struct Start<G: Game> {
    /// The protocol's [`VERSION`].
    pub protocol: u32,
    /// The game's [name](Game::NAME).
    pub game: String,
    /// The bot's seat.
    pub seat: Seat,
    /// A seed for all of the bot's randomness in this game.
    pub bot_seed: u32,
    /// The game's settings.
    pub rules: G::Rules,
}

/// What a bot is told when it must move.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound = "")]
#[non_exhaustive]
pub struct Decide<G: Game> {
    /// All that its seat may know.
    pub view: G::View,
    /// Every legal move, or only the first if there are more than 1,000.
    pub legal: Vec<G::Action>,
}

impl<G: Game> Message<G> {
    /// The start of a game. The bot's seed is the next word of its seat's stream.
    pub fn start(seat: Seat, rules: &G::Rules, random: &mut Random) -> Self {
        let (game, bot_seed, rules) = (G::NAME.into(), random.word(), rules.clone());
        Self::Start(Start { protocol: VERSION, game, seat, bot_seed, rules })
    }

    /// The question for a seat that has this view.
    pub fn decide(view: &G::View) -> Self {
        let listed = if G::legal_count(view) > MOST_LISTED { 1 } else { MOST_LISTED as usize };
        Self::Decide(Decide { view: view.clone(), legal: G::legal(view).take(listed).collect() })
    }
}

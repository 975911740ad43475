//! What the server needs to know of each game, beyond the engine's own traits.

use crate::limits::ROUNDS_PER_GAME;
use crate::refusal::{Refusal, Result};
use marble_core::MarbleMaster;
use serde::de::DeserializeOwned;
use serde_json::Value;
use tabletop::{Interactive, Roster, text::excerpt};
use tabletop_text::Narrator;
use wgg_core::WarOfGods;
use wgg_store::CardFile;

pub(crate) trait WebGame: Interactive {
    type Narrator: Narrator<Game = Self>;
    /// Whether it is played with a card file.
    const HAS_DECK: bool;

    fn roster() -> Roster<Self>;

    /// A table's first game.
    fn first(start: &Start) -> Result<Self>;

    /// The game to follow this finished one, or `None` if it must be `first` again.
    fn next(&self) -> Option<Self> {
        None
    }

    /// What a person should know of the deck that this finished game leaves.
    fn wear(&self) -> Wear {
        Wear::Playable
    }

    /// The table's card file, with the powers as they are now.
    fn card_file(&self, _start: &Start) -> Option<Vec<u8>> {
        None
    }

    /// The kind of move that the view's seat is asked for, as the bot protocol names it.
    fn asked(view: &Self::View) -> Value;
}

/// What a table was made with.
#[derive(Clone, Debug)]
pub(crate) struct Start {
    /// As JSON, with the defaults left out.
    pub(crate) rules: String,
    /// `None` for the starter deck, or for no deck.
    pub(crate) card_file: Option<Vec<u8>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Wear {
    Playable,
    Worn,
    Exhausted,
}

/// Runs `$body` with `$G` as the game of this name, or gives `None`.
macro_rules! with_game {
    ($name:expr, $G:ident => $body:expr) => {
        match $name {
            <marble_core::MarbleMaster as tabletop::Game>::NAME => {
                type $G = marble_core::MarbleMaster;
                Some($body)
            }
            <wgg_core::WarOfGods as tabletop::Game>::NAME => {
                type $G = wgg_core::WarOfGods;
                Some($body)
            }
            _ => None,
        }
    };
}
pub(crate) use with_game;

impl WebGame for MarbleMaster {
    type Narrator = marble_text::MarbleNarrator;
    const HAS_DECK: bool = false;

    fn roster() -> Roster<Self> {
        marble_bots::roster()
    }

    fn first(start: &Start) -> Result<Self> {
        start.rules(marble_core::Rules::max_rounds).map(Self::new)
    }

    fn asked(view: &marble_core::View) -> Value {
        serde_json::json!(view.asked())
    }
}

impl WebGame for WarOfGods {
    type Narrator = wgg_text::WggNarrator;
    const HAS_DECK: bool = true;

    fn roster() -> Roster<Self> {
        wgg_bots::roster()
    }

    fn first(start: &Start) -> Result<Self> {
        let rules = start.rules(wgg_core::Rules::max_rounds)?;
        Self::new(start.cards()?.deck().clone(), rules).map_err(Refusal::invalid)
    }

    fn next(&self) -> Option<Self> {
        self.next_game().ok()
    }

    fn wear(&self) -> Wear {
        match self.next() {
            None => Wear::Exhausted,
            Some(next) if next.starting_deck().is_worn() => Wear::Worn,
            Some(_) => Wear::Playable,
        }
    }

    fn card_file(&self, start: &Start) -> Option<Vec<u8>> {
        let mut file = start.cards().ok()?;
        file.set_powers(&self.deck()).ok()?;
        Some(file.bytes().into())
    }

    fn asked(view: &wgg_core::View) -> Value {
        serde_json::json!(view.asked())
    }
}

impl Start {
    fn rules<R: DeserializeOwned>(&self, max_rounds: fn(&R) -> u32) -> Result<R> {
        // Through a value, so that the message has no position in text that the user never saw.
        let rules = serde_json::from_str(&self.rules).and_then(serde_json::from_value::<R>);
        let rules =
            rules.map_err(|why| Refusal::invalid(excerpt(&format!("rules: {why}"), 300)))?;
        match max_rounds(&rules) <= ROUNDS_PER_GAME {
            true => Ok(rules),
            false => {
                Err(Refusal::invalid(format!("a game may have {ROUNDS_PER_GAME} rounds at most")))
            }
        }
    }

    pub(crate) fn cards(&self) -> Result<CardFile> {
        let Some(bytes) = &self.card_file else { return Ok(CardFile::starter()) };
        CardFile::parse(bytes)
            .map_err(|why| Refusal::invalid(format!("the deck cannot be read:\n{why}")))
    }
}

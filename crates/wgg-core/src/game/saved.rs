//! The game in records and in serde.

use super::WarOfGods;
use crate::deal::{self, Deal};
use crate::{Deck, Element, Hand, Rules, View, board::Board, opponent};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use std::error::Error;
use tabletop::{Game, record::Recordable};

/// This game's keys in a record's header.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Setup {
    /// The settings.
    #[serde(default)]
    pub rules: Rules,
    /// The whole deck as the game began.
    pub cards: Deck,
}

/// This game's keys in a [`Summary`](tabletop::record::Summary).
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Standing {
    /// The whole deck as it stands now.
    pub cards: Deck,
}

impl Recordable for WarOfGods {
    type Setup = Setup;
    type Standing = Standing;

    fn setup(&self) -> Setup {
        Setup { rules: self.board.rules, cards: self.starting_deck().clone() }
    }

    fn from_setup(setup: Setup) -> Result<Self, Box<dyn Error + Send + Sync>> {
        Ok(Self::new(setup.cards, setup.rules)?)
    }

    fn standing(&self) -> Standing {
        Standing { cards: self.deck() }
    }
}

/// A game's serde form. Loading the view checks the view itself, so loading a game only has to
/// check that the view's hands came from the deck.
#[derive(Serialize, Deserialize)]
#[serde(rename = "WarOfGods")]
struct SavedWar {
    cards: Deck,
    dealt: Option<Deal>,
    view: View,
}

impl Serialize for WarOfGods {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        SavedWar::from(self.clone()).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for WarOfGods {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        SavedWar::deserialize(deserializer)?.try_into().map_err(de::Error::custom)
    }
}

impl From<WarOfGods> for SavedWar {
    fn from(game: WarOfGods) -> Self {
        Self { cards: game.starting_deck().clone(), dealt: game.dealt, view: game.spectator_view() }
    }
}

impl TryFrom<SavedWar> for WarOfGods {
    type Error = Box<dyn Error>;

    fn try_from(SavedWar { cards, dealt, view }: SavedWar) -> Result<Self, Self::Error> {
        let undealt = Self::new(cards, *view.rules())?;
        let fits = match dealt {
            None => view.board == undealt.board,
            Some(cards) => could_become(&deal::check(&undealt.deck, cards)?, &view.board),
        };
        if !fits {
            return Err("the hands could not have come from the cards that were dealt".into());
        }
        Ok(Self { board: view.board, dealt, ..undealt })
    }
}

/// Whether play could have turned the `dealt` hands into those of `now`. Play never changes an
/// element's total or a power that is 0, and only the roll that ends the game brings one to 0.
fn could_become(dealt: &[Hand; 2], now: &Board) -> bool {
    let loser = now.outcome.and_then(|outcome| outcome.winner).map(opponent);
    let fallen = loser.and_then(|seat| Some(3 * seat.index() + now.sent[seat]?.index()));
    let powers = |hands: &[Hand; 2], element: Element| -> Vec<u32> {
        hands.as_flattened().iter().map(|card| card[element]).collect()
    };
    Element::ALL.into_iter().all(|element| {
        let (before, after) = (powers(dealt, element), powers(&now.hands, element));
        let fell = |card| Some(card) == fallen && Some(element) == now.pillar;
        before.iter().sum::<u32>() == after.iter().sum::<u32>()
            && (0..before.len()).all(|card| (before[card] > 0) == (after[card] > 0 || fell(card)))
    })
}

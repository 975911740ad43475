//! The one deck whose powers pass from game to game, as those of the console's card file do.

use serde::{Deserialize, Serialize};
use tabletop_pages::error::{Result, damaged};
use wgg_core::{Deck, Element};
use wgg_store::CardFile;

/// What it is stored under, beside the tables' codes.
pub(crate) const KEY: &str = "deck";

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct LastingDeck {
    pub(crate) card_file: Vec<u8>,
    /// How often it has been reset. A game that was dealt before the last time no longer changes it.
    pub(crate) resets: u32,
}

impl LastingDeck {
    pub(crate) fn starter(resets: u32) -> Self {
        Self { card_file: CardFile::starter().bytes().into(), resets }
    }

    /// Moves the points that a game has moved between these two card files. Another game may have
    /// taken some of them since this one was dealt, so a god gives no more than it has here.
    pub(crate) fn follow(&mut self, before: &[u8], after: &[u8]) -> Result<()> {
        let read = |file: &[u8]| CardFile::parse(file).map_err(damaged);
        let (mut file, before, after) = (read(&self.card_file)?, read(before)?, read(after)?);
        let mut powers = Vec::from_iter(file.deck().cards().iter().map(|card| card.powers()));
        for element in Element::ALL {
            let cards = before.deck().cards().iter().zip(after.deck().cards());
            let changes = Vec::from_iter(
                cards.map(|(was, is)| (was.powers()[element], is.powers()[element])),
            );
            let mut taken = 0;
            for (own, &(was, is)) in powers.iter_mut().zip(&changes) {
                let lost = was.saturating_sub(is).min(own[element]);
                (own[element], taken) = (own[element] - lost, taken + lost);
            }
            for (own, &(was, is)) in powers.iter_mut().zip(&changes) {
                let won = is.saturating_sub(was).min(taken);
                (own[element], taken) = (own[element] + won, taken - won);
            }
        }
        let cards =
            file.deck().cards().iter().zip(powers).map(|(card, powers)| card.with_powers(powers));
        file.set_powers(&Deck::new(cards.collect()).map_err(damaged)?).map_err(damaged)?;
        self.card_file = file.bytes().into();
        Ok(())
    }
}

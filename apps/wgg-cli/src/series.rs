//! Between games: saving the powers, and a deck that wears out.

use crate::deck_flag::DeckFlag;
use anyhow::{Result, anyhow};
use tabletop_console::{Confirm, Console, Series};
use tabletop_text::join;
use wgg_core::{Deck, Game, Rules, Unplayable, WarOfGods};
use wgg_store::{Saved, Store};
use wgg_text::card_line;

/// Games whose powers carry over from one to the next.
pub(crate) struct DeckSeries<'a> {
    console: &'a Console,
    file: &'a DeckFlag,
    store: Option<Store>,
    first_deck: Deck,
    /// What the last save that had something to write did.
    last_save: Saved,
}

impl<'a> DeckSeries<'a> {
    pub(crate) fn new(
        console: &'a Console,
        file: &'a DeckFlag,
        store: Option<Store>,
        first_deck: Deck,
    ) -> Self {
        Self { console, file, store, first_deck, last_save: Saved::Unchanged }
    }

    /// The run's first game. A person is offered a reset if the deck is exhausted.
    pub(crate) fn first_game(&mut self, rules: Rules, with_person: bool) -> Result<WarOfGods> {
        let exhausted = self.first_deck.playable() == Err(Unplayable::Exhausted);
        let console = self.console;
        let confirm = |question: &str, help: &str| Ok(console.confirm(question, help)?);
        let restored = if exhausted && with_person { self.offer_reset(&confirm)? } else { None };
        self.file.game(self.console, restored.unwrap_or_else(|| self.first_deck.clone()), rules)
    }

    /// Whether this run's powers were written to the card file.
    pub(crate) fn is_saved(&self) -> bool {
        self.last_save == Saved::Written
    }

    fn save_powers(&mut self, deck: &Deck) -> Result<()> {
        let Some(store) = &mut self.store else { return Ok(()) };
        let saved = store.save(deck).map_err(|why| {
            let changed = deck.cards().iter().zip(store.deck().cards()).filter(|(a, b)| a != b);
            let lines = changed.map(|(card, _)| self.console.screen().styled(&card_line(card)));
            let lines = join(lines, "\n");
            anyhow!("{why}\nthe card file is as it was; these powers could not be saved:\n{lines}")
        })?;
        if let Saved::Beside(path) = &saved {
            let (file, ours) = (self.file.name(), path.display());
            self.console.warn(format_args!(
                "{file} was edited during play, so it is left alone; this run's powers are in {ours}"
            ));
        }
        if saved != Saved::Unchanged {
            self.last_save = saved;
        }
        Ok(())
    }

    fn warn_of_wear(&self, game: &WarOfGods) {
        let deck = game.deck();
        match deck.playable() {
            Err(why) if self.store.is_some() => self.console.warn(self.file.unplayable(why)),
            Err(why) => self.console.warn(format_args!(
                "{why}. This run has saved nothing, so the next starts afresh; `wgg cards reset` \
                 restores a saved deck"
            )),
            Ok(()) if deck.is_worn() && !game.starting_deck().is_worn() => {
                self.console.warn(self.file.worn());
            }
            Ok(()) => {}
        }
    }

    /// At a terminal, offers a deck that can be played in place of an exhausted one.
    fn offer_reset(&mut self, confirm: Confirm) -> Result<Option<Deck>> {
        if !self.console.is_interactive() {
            return Ok(None);
        }
        let restored = match self.store.is_none() && self.first_deck.playable().is_ok() {
            true => self.first_deck.clone(),
            false => wgg_store::original_deck(self.file.source().path(), &self.first_deck)?,
        };
        let help = "Y gives every card the powers that it had before play, and goes on. N leaves.";
        if restored.playable().is_err() || !confirm("The deck is exhausted. Restore it", help)? {
            return Ok(None);
        }
        let Some(store) = &mut self.store else { return Ok(Some(restored)) };
        self.file.reset(store, false)?;
        Ok(Some(store.deck().clone()))
    }
}

impl Series<WarOfGods> for DeckSeries<'_> {
    const CARRIES_OVER: bool = true;

    fn save(&mut self, game: &WarOfGods) -> Result<()> {
        self.save_powers(&game.deck())?;
        if game.turn().outcome().is_some() {
            self.warn_of_wear(game);
        }
        Ok(())
    }

    fn next(
        &mut self,
        _: &WarOfGods,
        last: &WarOfGods,
        confirm: Option<Confirm>,
    ) -> Result<Option<WarOfGods>> {
        let help = "Y deals a new game, with the powers as they are now. N leaves.";
        Ok(match (last.next_game(), confirm) {
            (Ok(next), Some(confirm)) => confirm("Next game", help)?.then_some(next),
            (Err(_), Some(confirm)) => {
                let deck = self.offer_reset(confirm)?;
                deck.map(|deck| WarOfGods::new(deck, *last.rules())).transpose()?
            }
            (next, None) => next.ok(),
        })
    }
}

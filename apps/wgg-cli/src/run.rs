//! Between games: saving, the score, and a deck that wears out.

use crate::{answers, deck_file::DeckFlag, plain::card_line};
use anyhow::{Result, anyhow};
use tabletop_console::text::{BOLD, join, paint};
use tabletop_console::{Console, Series};
use wgg_core::{Deck, Game, Rules, Unplayable, WarOfGods};
use wgg_store::{Saved, Store};

/// What lasts from game to game.
pub(crate) struct Run<'a> {
    console: &'a Console,
    file: &'a DeckFlag,
    store: Option<Store>,
    json: bool,
    first_deck: Deck,
    /// The Player's wins, the Dealer's, and draws.
    score: [u64; 3],
    written: bool,
}

impl<'a> Run<'a> {
    pub(crate) fn new(
        console: &'a Console,
        file: &'a DeckFlag,
        store: Option<Store>,
        json: bool,
        first_deck: Deck,
    ) -> Self {
        Self { console, file, store, json, first_deck, score: [0; 3], written: false }
    }

    /// The run's first game, which a person may first have to restore the deck for.
    pub(crate) fn first_game(&mut self, rules: Rules, with_person: bool) -> Result<WarOfGods> {
        let exhausted = self.first_deck.playable() == Err(Unplayable::Exhausted);
        let restored = if exhausted && with_person { self.offer_restore()? } else { None };
        self.file.game(self.console, restored.unwrap_or_else(|| self.first_deck.clone()), rules)
    }

    pub(crate) fn finish(self) {
        if self.written {
            let path = self.file.path().display();
            self.console.announce(self.json, format_args!("The powers are saved in {path}."));
        }
    }

    /// At a terminal, offers a deck that can be played in place of an exhausted one.
    fn offer_restore(&mut self) -> Result<Option<Deck>> {
        if !self.console.is_interactive() {
            return Ok(None);
        }
        let restored = match self.store.is_none() && self.first_deck.playable().is_ok() {
            true => self.first_deck.clone(),
            false => wgg_store::original_deck(self.file.path(), &self.first_deck)?,
        };
        let help = "Y gives every card the powers that it had before play, and goes on. N leaves.";
        if restored.playable().is_err()
            || !answers::yes_or_no(self.console, "The deck is exhausted. Restore it", help)?
        {
            return Ok(None);
        }
        let Some(store) = &mut self.store else { return Ok(Some(restored)) };
        store.reset(false).map_err(|why| self.file.advise_force(why))?;
        Ok(Some(store.deck().clone()))
    }
}

impl Series<WarOfGods> for Run<'_> {
    const CARRIES_OVER: bool = true;

    fn keep(&mut self, game: &WarOfGods) -> Result<()> {
        let deck = game.deck();
        if let Some(store) = &mut self.store {
            let saved = store.save(&deck).map_err(|why| {
                let unsaved =
                    deck.cards().iter().zip(store.deck().cards()).filter(|(new, old)| new != old);
                let unsaved = join(unsaved.map(|(card, _)| card_line(card)), "\n");
                anyhow!(
                    "{why}\nthe card file is as it was; these powers could not be saved:\n{unsaved}"
                )
            })?;
            self.written = self.written && saved == Saved::Unchanged || saved == Saved::Written;
            if let Saved::Beside(path) = saved {
                let (file, ours) = (self.file.path().display(), path.display());
                self.console.warn(format_args!("{file} was edited during play, so it is left alone; this run's powers are in {ours}"));
            }
        }
        let Some(outcome) = game.turn().outcome() else { return Ok(()) };
        self.score[outcome.winner.map_or(2, |winner| winner.index())] += 1;
        if self.console.look().rich && !self.json {
            let [player, dealer, draws] = self.score;
            let draws = if draws > 0 { format!(", drawn {draws}") } else { String::new() };
            self.console.print(&format!(
                "  Score: {}{draws}\n\n",
                paint(BOLD, format!("Player {player}, Dealer {dealer}"))
            ));
        }
        match deck.playable() {
            Err(why) if self.store.is_some() => self.console.warn(self.file.unplayable(why)),
            Err(why) => self.console.warn(format_args!("{why}. This run has saved nothing, so the next starts afresh; `wgg cards reset` restores a saved deck")),
            Ok(()) if deck.is_worn() && !game.starting_deck().is_worn() => self.console.warn(self.file.worn()),
            Ok(()) => {}
        }
        Ok(())
    }

    fn next(
        &mut self,
        _: &WarOfGods,
        last: &WarOfGods,
        with_person: bool,
    ) -> Result<Option<WarOfGods>> {
        let (deck, help) =
            (last.deck(), "Y deals a new game, with the powers as they are now. N leaves.");
        let deck = match (deck.playable(), with_person) {
            (Ok(()), true) => answers::yes_or_no(self.console, "Next game", help)?.then_some(deck),
            (Err(_), true) => self.offer_restore()?,
            (playable, false) => playable.ok().map(|()| deck),
        };
        Ok(deck.map(|deck| WarOfGods::new(deck, *last.rules())).transpose()?)
    }
}

//! The games that a site offers, with their types left behind.

use crate::error::{Result, damaged, invalid};
use crate::referee::{GameReferee, Referee};
use crate::stored::{NewTable, StoredTable};
use crate::{GameOf, WebGame, code::Code, fields::Fields, html, links::Links, making};
use maud::Markup;
use std::marker::PhantomData;
use std::sync::Arc;
use tabletop::Game;
use tabletop_text::{Narrator, alternatives};

pub struct Catalog {
    /// The front page's heading.
    pub title: &'static str,
    /// The line under it.
    pub tagline: &'static str,
    games: Vec<Arc<dyn ListedGame>>,
}

impl Default for Catalog {
    fn default() -> Self {
        let tagline = "Play the bots now, or invite friends, each on their own phone.";
        Self { title: "Tabletop", tagline, games: Vec::new() }
    }
}

impl Catalog {
    pub fn add<W: WebGame>(&mut self) {
        self.games.push(Arc::new(Listed::<W>(PhantomData)));
    }

    pub fn games(&self) -> impl Iterator<Item = &Arc<dyn ListedGame>> {
        self.games.iter()
    }

    pub fn find(&self, name: &str) -> Result<&Arc<dyn ListedGame>> {
        self.games().find(|game| game.name() == name).ok_or_else(|| {
            let names = alternatives(self.games().map(|game| game.name()));
            invalid(format!("\"game\" must be {names}"))
        })
    }
}

pub trait ListedGame: Send + Sync {
    fn name(&self) -> &'static str;
    fn title(&self) -> &'static str;
    fn style(&self) -> &'static str;
    /// For a game with a deck: the doubts about this card file, or why it cannot be played.
    fn check_deck(&self, file: &[u8]) -> Option<Result<Vec<String>, String>>;
    /// Its part of the front page.
    fn offer(&self, links: &Links) -> Markup;
    /// The page with the form that makes a table.
    fn form(&self, links: &Links) -> Markup;
    /// The table that the form asks for. `deck` is for a game that has one, if none was uploaded.
    fn new_table(&self, fields: &Fields, deck: Option<&[u8]>) -> Result<NewTable>;
    /// Replays what is stored. `new_seed` must be unpredictable.
    fn restore(
        &self,
        code: Code,
        stored: StoredTable,
        new_seed: fn() -> u64,
    ) -> Result<Box<dyn Referee>>;
}

struct Listed<W>(PhantomData<fn() -> W>);

impl<W: WebGame> ListedGame for Listed<W> {
    fn name(&self) -> &'static str {
        GameOf::<W>::NAME
    }

    fn title(&self) -> &'static str {
        W::Narrator::TITLE
    }

    fn style(&self) -> &'static str {
        W::STYLE
    }

    fn check_deck(&self, file: &[u8]) -> Option<Result<Vec<String>, String>> {
        W::DECK.map(|deck| deck.check(file))
    }

    fn offer(&self, links: &Links) -> Markup {
        html::offer::<W>(links)
    }

    fn form(&self, links: &Links) -> Markup {
        html::new_table::<W>(links)
    }

    fn new_table(&self, fields: &Fields, deck: Option<&[u8]>) -> Result<NewTable> {
        making::new_table::<W>(fields, deck)
    }

    fn restore(
        &self,
        code: Code,
        stored: StoredTable,
        new_seed: fn() -> u64,
    ) -> Result<Box<dyn Referee>> {
        let referee = GameReferee::<W>::restore(code, stored, new_seed);
        Ok(Box::new(referee.map_err(|why| damaged(code, why))?))
    }
}

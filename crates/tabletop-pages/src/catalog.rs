//! The games that a site offers, with their types left behind.

use crate::error::{Result, damaged, invalid};
use crate::opened_record;
use crate::referee::{GameReferee, NewSeed, Referee};
use crate::stored::{NewTable, StoredTable};
use crate::{
    GameOf, WebGame, code::Code, deck::DeckCheck, fields::Fields, html, making, visitor::Visitor,
};
use maud::Markup;
use tabletop::Game;
use tabletop_text::{Narrator, Opponent, alternatives};

pub struct Catalog {
    /// The front page's heading.
    pub title: &'static str,
    /// The line under it.
    pub tagline: &'static str,
    pub games: Vec<ListedGame>,
}

impl Default for Catalog {
    fn default() -> Self {
        let tagline = "Play the bots now, or invite friends, each on their own phone.";
        Self { title: "Tabletop", tagline, games: Vec::new() }
    }
}

/// One game's constants and functions.
#[derive(Clone, Copy)]
pub struct ListedGame {
    pub name: &'static str,
    pub title: &'static str,
    pub style: &'static str,
    pub opponents: &'static [Opponent],
    /// For a game with a deck: the doubts about a card file, or why it cannot be played.
    pub check_deck: Option<fn(&[u8]) -> DeckCheck>,
    /// Its part of the front page.
    pub offer: fn(&Visitor) -> Markup,
    /// The page with the form that makes a table.
    pub form: fn(&Visitor) -> Markup,
    /// The table that the form asks for, given the deck to use if none was uploaded.
    pub new_table: fn(&Fields, Option<&[u8]>) -> Result<NewTable>,
    /// Replays what is stored.
    pub restore: fn(Code, StoredTable, NewSeed) -> Result<Box<dyn Referee>>,
    pub(crate) open_record: fn(&[u8]) -> opened_record::Opened,
}

impl Catalog {
    pub fn add<W: WebGame>(&mut self) {
        self.games.push(ListedGame {
            name: GameOf::<W>::NAME,
            title: W::Narrator::TITLE,
            style: W::STYLE,
            opponents: W::Narrator::OPPONENTS,
            check_deck: W::DECK.map(|deck| deck.check),
            offer: html::offer::<W>,
            form: html::new_table::<W>,
            new_table: making::new_table::<W>,
            open_record: opened_record::read::<W>,
            restore: |code, stored, new_seed| {
                Ok(Box::new(GameReferee::<W>::restore(code, stored, new_seed).map_err(damaged)?))
            },
        });
    }

    pub fn find(&self, name: &str) -> Result<ListedGame> {
        self.games.iter().find(|game| game.name == name).copied().ok_or_else(|| {
            let names = alternatives(self.games.iter().map(|game| game.name));
            invalid(format!("\"game\" must be {names}"))
        })
    }
}

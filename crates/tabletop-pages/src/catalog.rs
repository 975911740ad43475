//! The games that a site offers, with their types left behind.

use crate::error::{ErrorKind, Result, damaged, invalid};
use crate::html::{new_table::new_table, offer::offer};
use crate::opened_record::{self, OpenedRecord};
use crate::referee::{GameReferee, NewSeed, Referee};
use crate::stored::{NewTable, StoredTable};
use crate::{GameOf, WebGame, code::Code, deck::DeckCheck, fields::Fields};
use crate::{limits::RECORD_BYTES, making, visitor::Visitor};
use maud::Markup;
use tabletop::{Game, record::game_name};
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
    open_record: fn(&[u8]) -> Result<Box<dyn OpenedRecord>>,
}

impl Catalog {
    pub fn add<W: WebGame>(&mut self) {
        self.games.push(ListedGame {
            name: GameOf::<W>::NAME,
            title: W::Narrator::TITLE,
            style: W::STYLE,
            opponents: W::Narrator::OPPONENTS,
            check_deck: W::DECK.map(|deck| deck.check),
            offer: offer::<W>,
            form: new_table::<W>,
            new_table: making::new_table::<W>,
            open_record: opened_record::read::<W>,
            restore: |code, stored, new_seed| {
                Ok(Box::new(GameReferee::<W>::restore(code, stored, new_seed).map_err(damaged)?))
            },
        });
    }

    /// Reads and checks a record of any of the games.
    pub fn open_record(&self, file: &[u8]) -> Result<Box<dyn OpenedRecord>> {
        if file.len() > RECORD_BYTES {
            let why = format!("that is too large: a record may have {} MiB", RECORD_BYTES >> 20);
            return Err(ErrorKind::TooLarge.because(why));
        }
        // A byte-order mark overrules this, as PowerShell saves output in UTF-16.
        let (text, ..) = encoding_rs::UTF_8.decode(file);
        let name = game_name(text.as_bytes()).map_err(invalid)?;
        (self.find(&name)?.open_record)(text.as_bytes())
    }

    pub fn find(&self, name: &str) -> Result<ListedGame> {
        self.games.iter().find(|game| game.name == name).copied().ok_or_else(|| {
            let names = alternatives(self.games.iter().map(|game| game.name));
            invalid(format!("\"game\" must be {names}"))
        })
    }
}

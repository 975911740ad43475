//! The games that a site offers, with their types left behind.

use crate::error::{ErrorKind, Result, damaged, invalid};
use crate::finished::{FinishedGame, LookBack, Wanted};
use crate::html::{looking_back::PastPage, new_table::new_table, offer::offer};
use crate::referee::{GameReferee, NewSeed, Referee};
use crate::stored::{StoredGame, StoredTable};
use crate::{GameOf, WebGame, code::Code, deck::DeckCheck, fields::Fields, json};
use crate::{limits::RECORD_BYTES, making, reviews::Reviews, visitor::Visitor};
use maud::Markup;
use tabletop::Game;
use tabletop::record::{Reader, game_name};
use tabletop::text::excerpt;
use tabletop_text::{Narrator, Opponent, alternatives};

pub struct Catalog {
    /// The front page's heading.
    pub title: &'static str,
    /// The line under it.
    pub tagline: &'static str,
    pub games: Vec<ListedGame>,
    reviews: Reviews,
}

impl Default for Catalog {
    fn default() -> Self {
        let tagline = "Play the bots now, or invite friends, each on their own phone.";
        Self { title: "Tabletop", tagline, games: Vec::new(), reviews: Reviews::default() }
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
    pub new_table: fn(&Fields, Option<&[u8]>) -> Result<StoredTable>,
    restore: fn(Code, StoredTable, NewSeed) -> Result<Box<dyn Referee>>,
    look_back: fn(&LookBack, &Reviews) -> Result<String>,
    read_record: fn(&[u8]) -> Result<OpenedRecord>,
}

/// A record from anywhere, which has been checked.
pub struct OpenedRecord {
    pub game: &'static str,
    pub games: Vec<StoredGame>,
    /// The number of the last line, if a crash cut it off and so it was dropped.
    pub cut_line: Option<u64>,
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
            restore: |code, stored, new_seed| {
                Ok(Box::new(GameReferee::<W>::restore(code, stored, new_seed).map_err(damaged)?))
            },
            look_back: look_back::<W>,
            read_record: read_record::<W>,
        });
    }

    /// Replays what is stored.
    pub fn restore(
        &self,
        code: Code,
        stored: StoredTable,
        new_seed: NewSeed,
    ) -> Result<Box<dyn Referee>> {
        let unknown = |_| damaged(format_args!("its game is {}", stored.game));
        (self.find(&stored.game).map_err(unknown)?.restore)(code, stored, new_seed)
    }

    /// A replay or a review of a finished game of this kind.
    pub fn look_back(&self, game: &str, asked: &LookBack) -> Result<String> {
        (self.find(game)?.look_back)(asked, &self.reviews)
    }

    /// Reads and checks a record of any of the games.
    pub fn open_record(&self, file: &[u8]) -> Result<OpenedRecord> {
        if file.len() > RECORD_BYTES {
            let why = format!("that is too large: a record may have {} MiB", RECORD_BYTES >> 20);
            return Err(ErrorKind::TooLarge.because(why));
        }
        // A byte-order mark overrules this, as PowerShell saves output in UTF-16.
        let (text, ..) = encoding_rs::UTF_8.decode(file);
        let name = game_name(text.as_bytes()).map_err(invalid)?;
        let unknown =
            |_| invalid(format!("line 1: this page has no game {:?}", excerpt(&name, 40)));
        (self.find(&name).map_err(unknown)?.read_record)(text.as_bytes())
    }

    pub fn find(&self, name: &str) -> Result<ListedGame> {
        self.games.iter().find(|game| game.name == name).copied().ok_or_else(|| {
            let names = alternatives(self.games.iter().map(|game| game.name));
            invalid(format!("\"game\" must be {names}"))
        })
    }
}

fn look_back<W: WebGame>(asked: &LookBack, reviews: &Reviews) -> Result<String> {
    let page = PastPage::<W> { asked, game: FinishedGame::read(asked)? };
    if asked.wanted == Wanted::Replay {
        return Ok(page.replay()?.into_string());
    }
    let (seat, review) = page.game.review(asked.table, reviews)?;
    if asked.wanted == Wanted::ReviewAsJson {
        return Ok(json::review(&review, page.game.stand_ins_for(seat)));
    }
    Ok(page
        .review(seat, &review, asked.query.get("choice", "a number")?.unwrap_or(1))
        .into_string())
}

fn read_record<W: WebGame>(record: &[u8]) -> Result<OpenedRecord> {
    let (mut reader, mut games) = (Reader::<GameOf<W>, _>::new(record), Vec::new());
    for log in &mut reader {
        let record = log.map_err(invalid)?.record();
        games.push(StoredGame(record.lines().map(|line| (line.into(), false)).collect()));
    }
    Ok(OpenedRecord { game: GameOf::<W>::NAME, games, cut_line: reader.cut_line() })
}

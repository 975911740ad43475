//! A table as the browser stores it.

use serde::{Deserialize, Serialize};
use tabletop_pages::error::{Result, conflict, damaged};
use tabletop_pages::header_delta::expand;
use tabletop_pages::stored::{Changes, StoredAnswer, StoredGame, StoredTable};

const FORMAT: u32 = 2;

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Saved {
    format: u32,
    pub(crate) game: String,
    #[serde(rename = "meta")]
    pub(crate) room: String,
    pub(crate) finished: bool,
    rules: String,
    pub(crate) card_file: Option<Vec<u8>>,
    /// A header may be a delta.
    games: Vec<StoredGame>,
    /// The person's latest, which the game may be holding until the bots have moved.
    answer: Option<StoredAnswer>,
    /// For each game against one level of bot, that bot and whether the person won.
    pub(crate) results: Vec<(String, bool)>,
    /// Whether it is on the front page.
    pub(crate) is_listed: bool,
    /// Whether it plays with the lasting deck.
    pub(crate) has_lasting_deck: bool,
    /// How often that had been reset when the present game was dealt.
    #[serde(default)]
    pub(crate) resets: u32,
    /// In milliseconds since 1970.
    pub(crate) played_at: u64,
}

impl Saved {
    pub(crate) fn new(table: StoredTable, has_lasting_deck: bool) -> Self {
        let StoredTable { game, room, rules, card_file, .. } = table;
        Self {
            format: FORMAT,
            game,
            room,
            rules,
            card_file,
            is_listed: true,
            has_lasting_deck,
            ..Self::default()
        }
    }

    pub(crate) fn read(stored: &str) -> Result<Self> {
        #[derive(Deserialize)]
        struct Version {
            format: u32,
        }
        if serde_json::from_str::<Version>(stored).map_err(damaged)?.format > FORMAT {
            return Err(conflict(
                "a newer version of this page saved that table, so open it there",
            ));
        }
        Ok(Self { format: FORMAT, ..serde_json::from_str(stored).map_err(damaged)? })
    }

    pub(crate) fn add(&mut self, changes: Changes, now: u64) {
        self.room = changes.room.unwrap_or(std::mem::take(&mut self.room));
        self.games.resize(changes.game_number as usize, StoredGame::default());
        if let Some(StoredGame(lines)) = self.games.last_mut() {
            lines.splice(changes.first_line.., changes.lines.0);
        }
        self.answer = changes.answer.or(self.answer.take());
        self.results.extend(changes.result.map(|(_, result)| (result.bot, result.won > 0)));
        (self.finished, self.played_at) = (changes.is_finished, now);
    }

    pub(crate) fn table(&self) -> Result<StoredTable> {
        Ok(StoredTable {
            game: self.game.clone(),
            rules: self.rules.clone(),
            card_file: self.card_file.clone(),
            room: self.room.clone(),
            is_finished: self.finished,
            latest: self.numbered(self.games.len() as u32)?,
            answers: self.answer.iter().cloned().collect(),
        })
    }

    /// The game with this number, from 1. It is empty if there is none.
    pub(crate) fn numbered(&self, number: u32) -> Result<StoredGame> {
        let games = self.games.get(..number as usize).unwrap_or_default();
        let mut game = games.last().cloned().unwrap_or_default();
        if let Some((header, _)) = game.0.first_mut() {
            let headers =
                games.iter().filter_map(|game| game.0.first()).map(|(text, _)| text.as_str());
            *header =
                expand(headers).ok_or_else(|| damaged("its headers do not fit each other"))?;
        }
        Ok(game)
    }
}

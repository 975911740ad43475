//! A table as the browser stores it.

use serde::{Deserialize, Serialize};
use tabletop_pages::error::{Result, conflict, damaged, not_found};
use tabletop_pages::header_delta::expand;
use tabletop_pages::stored::{
    Changes, Line, NewTable, Start, StoredAnswer, StoredGame, StoredTable, TableSummary,
};

const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
pub(crate) struct Saved {
    format: u32,
    pub(crate) game: String,
    pub(crate) meta: String,
    pub(crate) finished: bool,
    rules: String,
    card_file: Option<Vec<u8>>,
    /// Each game's lines, with whether a bot made that move for the person. A header may be a delta.
    games: Vec<Vec<(String, bool)>>,
    /// The person's latest, which the game may be holding until the bots have moved.
    answer: Option<StoredAnswer>,
    /// For each game against one level of bot, that bot and whether the person won.
    pub(crate) results: Vec<(String, bool)>,
    /// Whether it is on the front page.
    pub(crate) is_listed: bool,
    /// Whether it plays with the deck whose powers pass from one table to the next.
    pub(crate) has_lasting_deck: bool,
    /// In milliseconds since 1970.
    pub(crate) played_at: u64,
}

impl Saved {
    pub(crate) fn new(NewTable { summary, start, .. }: NewTable, has_lasting_deck: bool) -> Self {
        Self {
            format: FORMAT,
            game: summary.game,
            meta: summary.room,
            finished: false,
            rules: start.rules,
            card_file: start.card_file,
            games: Vec::new(),
            answer: None,
            results: Vec::new(),
            is_listed: true,
            has_lasting_deck,
            played_at: 0,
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
        serde_json::from_str(stored).map_err(damaged)
    }

    pub(crate) fn text(&self) -> String {
        serde_json::to_string(self).expect("numbers and text are always JSON")
    }

    pub(crate) fn add(&mut self, changes: Changes, now: u64) {
        if let Some(summary) = changes.summary {
            self.meta = summary.room;
            self.finished = summary.finished;
        }
        self.games.resize(changes.game_number as usize, Vec::new());
        if let Some(lines) = self.games.last_mut() {
            lines.extend(changes.lines.into_iter().map(|line| (line.text, line.by_stand_in)));
        }
        self.answer = changes.answer.or(self.answer.take());
        self.results.extend(changes.result.map(|result| (result.bot, result.won)));
        self.played_at = now;
    }

    pub(crate) fn start(&self) -> Start {
        Start { rules: self.rules.clone(), card_file: self.card_file.clone() }
    }

    pub(crate) fn table(&self) -> Result<StoredTable> {
        let (game, meta) = (self.game.clone(), self.meta.clone());
        let latest = self.games.len() as u32;
        Ok(StoredTable {
            summary: TableSummary { game, room: meta, finished: self.finished },
            start: self.start(),
            latest: if latest > 0 { self.numbered(latest)? } else { StoredGame::default() },
            // Only someone who waits for another person is still shown the game before.
            previous: StoredGame::default(),
            answers: self.answer.iter().cloned().collect(),
        })
    }

    /// The game with this number, from 1.
    pub(crate) fn numbered(&self, number: u32) -> Result<StoredGame> {
        let games = self.games.get(..number as usize).unwrap_or_default();
        let lines = games.last().ok_or_else(|| not_found("there is no such game"))?;
        let headers = games.iter().filter_map(|lines| lines.first()).map(|(text, _)| text.as_str());
        let header = expand(headers).ok_or_else(|| damaged("its headers do not fit each other"))?;
        let line = |(number, (text, by_stand_in)): (u32, &(String, bool))| Line {
            number,
            text: if number == 0 { &header } else { text }.clone(),
            by_stand_in: *by_stand_in,
        };
        Ok(StoredGame((0..).zip(lines).map(line).collect()))
    }
}

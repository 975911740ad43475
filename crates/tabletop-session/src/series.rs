//! A series of games: its score, and its record read as far as its last game.

use serde::{Deserialize, Serialize};
use std::{collections::BTreeMap, io::BufRead};
use tabletop::record::{Reader, RecordError, Recordable};
use tabletop::{Game, Log, Outcome, Seat};

/// Each seat's wins, and the draws.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Score {
    wins: BTreeMap<Seat, u64>,
    draws: u64,
}

impl Score {
    /// Counts a game, if it has ended.
    pub fn add(&mut self, outcome: Option<Outcome>) {
        let Some(outcome) = outcome else { return };
        let count = match outcome.winner {
            Some(seat) => self.wins.entry(seat).or_default(),
            None => &mut self.draws,
        };
        *count = count.saturating_add(1);
    }

    /// The games that `seat` has won.
    pub fn wins(&self, seat: Seat) -> u64 {
        self.wins.get(&seat).copied().unwrap_or(0)
    }

    /// The games that nobody won.
    pub fn draws(&self) -> u64 {
        self.draws
    }

    /// The games that were finished.
    pub fn games(&self) -> u64 {
        self.wins.values().copied().fold(self.draws, u64::saturating_add)
    }
}

/// What going on from a record needs: its last game, and the score before it.
#[derive(Clone, Debug)]
pub struct RecordedSeries<G: Game> {
    /// The last game.
    pub last: Log<G>,
    /// Whether the record has that game's result line.
    pub has_result: bool,
    pub header_line: u64,
    /// The results of the games before it.
    pub score: Score,
    /// The number of the last line, if a crash cut it off and so it was dropped.
    pub cut_line: Option<u64>,
    /// The record's length in bytes, without any such line.
    pub(crate) whole_bytes: u64,
}

impl<G: Recordable> RecordedSeries<G> {
    /// Reads and checks a whole record. Memory does not grow with the number of games.
    ///
    /// The error is the first line that is wrong. A record with no game is wrong too.
    pub fn read(source: impl BufRead) -> Result<Self, RecordError> {
        let (mut reader, mut score) = (Reader::<G, _>::new(source), Score::default());
        let mut last = reader.next().expect("a record with no game gives an error")?;
        for log in &mut reader {
            score.add(std::mem::replace(&mut last, log?).outcome());
        }
        Ok(Self {
            last,
            score,
            has_result: reader.has_result(),
            header_line: reader.header_line(),
            cut_line: reader.cut_line(),
            whole_bytes: reader.whole_bytes(),
        })
    }
}

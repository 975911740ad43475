//! A record read as far as its last game.

use crate::Score;
use std::io::BufRead;
use tabletop::Game;
use tabletop::record::{Reader, RecordError, Recordable, Recorded};

/// What going on from a record needs: its last game, and the score before it.
#[derive(Clone, Debug)]
pub struct RecordedSeries<G: Game> {
    /// The last game.
    pub last: Recorded<G>,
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
        let mut last: Option<(Recorded<G>, u64)> = None;
        while let Some(mut replay) = reader.next_game()? {
            let before = last.replace((Recorded::read(&mut replay)?, replay.header_line()));
            if let Some(outcome) = before.and_then(|(before, _)| before.game.turn().outcome()) {
                score.add(outcome);
            }
        }
        let (last, header_line) = last.expect("a reader refuses a record that has no game");
        let (cut_line, whole_bytes) = (reader.cut_line(), reader.whole_bytes());
        Ok(Self { last, header_line, score, cut_line, whole_bytes })
    }
}

//! A referee from what is stored, and what it has yet to store.

use super::{ActionOf, GameReferee, NewSeed, Referee};
use crate::limits::GAMES_PER_TABLE;
use crate::stored::{Changes, StoredAnswer, StoredTable};
use crate::{GameOf, WebGame, code::Code, making::first_game, meta::Meta};
use anyhow::ensure;
use tabletop::{Game, Seat, apply_all};
use tabletop_session::{Answer, Session};
use tabletop_text::Narrator;

/// What the storage has.
pub(super) struct Stored {
    meta: Meta,
    pub(super) lines: usize,
    finished: bool,
}

impl<W: WebGame> GameReferee<W> {
    /// Its errors may quote secrets.
    pub(crate) fn restore(
        code: Code,
        table: StoredTable,
        new_seed: NewSeed,
    ) -> anyhow::Result<Self> {
        let meta: Meta = serde_json::from_str(&table.summary.meta)?;
        ensure!(meta.seats.len() == GameOf::<W>::SEATS, "it has {} seats", meta.seats.len());
        ensure!(meta.game_number <= GAMES_PER_TABLE, "it is at game {}", meta.game_number);
        let finished = table.summary.finished;
        let mut referee = Self {
            code,
            stored: Stored { meta: meta.clone(), lines: table.lines.len(), finished },
            meta,
            first: first_game::<W>(&table.start)?,
            session: None,
            events: Vec::new(),
            hints: vec![None; GameOf::<W>::SEATS],
            unstored_answer: None,
            new_seed,
        };
        if referee.meta.game_number == 0 {
            return Ok(referee);
        }

        let mut record = String::new();
        for (expected, (number, line)) in (0..).zip(&table.lines) {
            ensure!(*number == expected, "line {expected} of its record is missing");
            record.extend([line, "\n"]);
        }
        let session = Session::<GameOf<W>>::resume(record.as_bytes(), W::Narrator::roster())?;
        ensure!(session.outcome().is_some() == finished, "its record is cut short");
        referee.events = apply_all(&mut session.header().game.clone(), session.moves())?;
        referee.session = Some(session.with_score(referee.meta.earlier.clone()));
        for StoredAnswer { seat, prompt, answer } in table.answers {
            if referee.prompt_id(Seat::new(seat)) == Some(prompt) {
                let answer: Answer<ActionOf<W>> = serde_json::from_str(&answer)?;
                referee.submit(Seat::new(seat), answer)?;
            }
        }
        Ok(referee)
    }

    pub(super) fn unstored_changes(&mut self) -> Option<Changes> {
        let finished = self.is_over();
        let mut lines = Vec::new();
        if let Some(session) = self.session.as_ref().filter(|_| !self.stored.finished || !finished)
        {
            let new = session.record_lines(self.stored.lines).chain(session.result_line());
            lines.extend(
                (self.stored.lines as u32..).zip(new.map(|line| line.trim_end().to_owned())),
            );
        }
        let summary =
            (self.meta != self.stored.meta || finished != self.stored.finished).then(|| {
                self.stored.meta = self.meta.clone();
                self.meta.summary(GameOf::<W>::NAME, finished)
            });
        self.stored.lines += lines.len();
        self.stored.finished = finished;
        let answer = self.unstored_answer.take();
        let changed = summary.is_some() || answer.is_some() || !lines.is_empty();
        changed.then_some(Changes { summary, answer, game_number: self.meta.game_number, lines })
    }
}

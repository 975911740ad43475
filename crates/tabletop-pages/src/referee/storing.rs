//! A referee from what is stored, and what it has yet to store.

use super::{ActionOf, GameReferee, NewSeed};
use crate::holder::TokenHash;
use crate::limits::GAMES_PER_TABLE;
use crate::stored::{Changes, Line, SoloResult, StoredAnswer, StoredGame, StoredTable};
use crate::{GameOf, WebGame, code::Code, history::History, making::first_game, meta::Meta};
use anyhow::ensure;
use tabletop::{Game, Seat, record::Header};
use tabletop_session::{Answer, HUMAN, RecordedSeries, Session};
use tabletop_text::Narrator;

/// What the storage has.
pub(super) struct Stored {
    meta: Meta,
    pub(super) lines: usize,
    is_over: bool,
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
        let first = first_game::<W>(&table.start)?;
        let mut referee = Self {
            code,
            stored: Stored { meta: meta.clone(), lines: table.latest.0.len(), is_over: false },
            meta,
            history: History::new(0, &Header::new(first.clone()), &[], &[]),
            first,
            session: None,
            previous: None,
            hints: vec![None; GameOf::<W>::SEATS],
            unstored_answer: None,
            new_seed,
        };
        if referee.meta.game_number > 0 {
            referee.resume(&table.latest, table.answers)?;
            referee.stored.is_over = referee.is_over();
            ensure!(referee.is_finished() == table.summary.finished, "its record is cut short");
        }
        if referee.meta.seats.iter().any(|occupant| occupant.keeps_result) {
            let game = RecordedSeries::<GameOf<W>>::read(table.previous.record().as_bytes())?.last;
            let (number, stand_ins) = (referee.meta.game_number - 1, table.previous.stand_ins());
            referee.previous = Some(History::new(number, &game.header, &game.moves, &stand_ins));
        }
        Ok(referee)
    }

    fn resume(&mut self, game: &StoredGame, answers: Vec<StoredAnswer>) -> anyhow::Result<()> {
        for (expected, line) in (0..).zip(&game.0) {
            ensure!(line.number == expected, "line {expected} of its record is missing");
        }
        let mut session = Session::resume(game.record().as_bytes(), W::Narrator::roster())?;
        for StoredAnswer { seat, prompt, answer, .. } in answers {
            let seat = Seat::new(seat);
            if session.question(seat).is_some_and(|it| self.first_id() + it.id as u32 == prompt) {
                session.submit(seat, serde_json::from_str::<Answer<ActionOf<W>>>(&answer)?)?;
            }
        }
        let number = self.meta.game_number;
        self.history = History::new(number, session.header(), session.moves(), &game.stand_ins());
        self.session = Some(session.with_score(self.meta.earlier.clone()));
        Ok(())
    }

    pub(super) fn unstored_changes(&mut self) -> Option<Changes> {
        self.meta.round = self.game().rounds() + 1;
        for seat in Seat::all(GameOf::<W>::SEATS) {
            self.meta.seats[seat].is_asked = self.prompt(seat).is_some();
        }
        let has_just_ended = self.is_over() && (!self.stored.is_over || self.stored.lines == 0);
        let has_summary = self.meta != self.stored.meta || self.is_over() != self.stored.is_over;
        let lines = if self.is_over() && !has_just_ended { Vec::new() } else { self.new_lines() };
        let answer = self.unstored_answer.take();
        if !has_summary && answer.is_none() && lines.is_empty() {
            return None;
        }
        let known = browsers(&self.stored.meta);
        let changes = Changes {
            summary: has_summary.then(|| self.meta.summary(GameOf::<W>::NAME, self.is_finished())),
            answer,
            game_number: self.meta.game_number,
            restarts_at: (self.stored.lines == 0).then(|| self.first_id()),
            arrivals: (browsers(&self.meta).into_iter().filter(|key| !known.contains(key)))
                .cloned()
                .collect(),
            result: has_just_ended.then(|| self.solo_result()).flatten(),
            lines,
        };
        self.stored = Stored {
            meta: self.meta.clone(),
            lines: self.stored.lines + changes.lines.len(),
            is_over: self.is_over(),
        };
        Some(changes)
    }

    fn new_lines(&self) -> Vec<Line> {
        let Some(session) = &self.session else { return Vec::new() };
        let line = |(number, text): (usize, String)| Line {
            number: number as u32,
            text: text.trim_end().into(),
            by_stand_in: number > 0 && self.history.by_stand_in.get(number - 1) == Some(&true),
        };
        let texts = session.record_lines(self.stored.lines).chain(session.result_line());
        (self.stored.lines..).zip(texts).map(line).collect()
    }

    fn solo_result(&self) -> Option<SoloResult> {
        let session = self.session.as_ref()?;
        let seat = session.seating().people().next()?;
        let mut others = session.seating().players().to_vec();
        others.remove(seat.index());
        others.dedup();
        let is_own_work = !self.history.by_stand_in.contains(&true);
        let [bot] = others.try_into().ok().filter(|[bot]: &[_; 1]| bot != HUMAN && is_own_work)?;
        Some(SoloResult {
            browser: self.meta.seats[seat].holder.as_ref()?.browser.as_ref()?.key.clone(),
            game: GameOf::<W>::NAME,
            bot,
            won: session.outcome()?.winner == Some(seat),
        })
    }

    fn is_finished(&self) -> bool {
        self.is_over() || self.meta.closed
    }
}

fn browsers(meta: &Meta) -> Vec<&TokenHash> {
    let holders = meta.seats.iter().filter_map(|seat| seat.holder.as_ref());
    holders.filter_map(|holder| Some(&holder.browser.as_ref()?.key)).collect()
}

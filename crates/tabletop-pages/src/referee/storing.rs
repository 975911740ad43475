//! A referee from what is stored, and what it has yet to store.

use super::{ActionOf, GameReferee, NewSeed, Stored};
use crate::holder::TokenHash;
use crate::limits::GAMES_PER_TABLE;
use crate::stored::{Changes, Line, SoloResult, StoredAnswer, StoredGame, StoredTable};
use crate::{GameOf, WebGame, code::Code, finished::FinishedGame, making::first_game, room::Room};
use crate::{header_delta::shorten, log_view::StandIn, stored::wrong_line};
use anyhow::{Context, anyhow, ensure};
use tabletop::{Game, Seat};
use tabletop_session::{Answer, HUMAN, RestoreError, Session};
use tabletop_text::Narrator;

impl<W: WebGame> GameReferee<W> {
    /// Its errors are for the log, so they quote nothing that is stored.
    pub(crate) fn restore(
        code: Code,
        table: StoredTable,
        new_seed: NewSeed,
    ) -> anyhow::Result<Self> {
        let room: Room =
            serde_json::from_str(&table.summary.room).ok().context("its seats cannot be read")?;
        ensure!(room.seats.len() == GameOf::<W>::SEATS, "it has {} seats", room.seats.len());
        ensure!(room.game_number <= GAMES_PER_TABLE, "it is at game {}", room.game_number);
        let first =
            first_game::<W>(&table.start).ok().context("its settings or deck cannot be read")?;
        let mut referee = Self {
            code,
            stored: Stored {
                room: room.clone(),
                lines: table.latest.0.len(),
                is_over: false,
                headers: [table.previous.header(), table.latest.header()],
            },
            room,
            stand_ins: Vec::new(),
            first,
            deck_bytes: table.start.card_file.map_or(0, |file| file.len()),
            session: None,
            previous: None,
            hints: vec![None; GameOf::<W>::SEATS],
            unstored_answer: None,
            new_seed,
        };
        if referee.room.game_number > 0 {
            referee.resume(&table.latest, table.answers)?;
            referee.stored.is_over = referee.is_over();
            ensure!(referee.is_finished() == table.summary.finished, "its record is cut short");
        }
        if referee.room.seats.iter().any(|occupant| occupant.keeps_result) {
            referee.previous =
                Some(FinishedGame::read(referee.room.game_number - 1, &table.previous)?);
        }
        Ok(referee)
    }

    fn resume(&mut self, game: &StoredGame, answers: Vec<StoredAnswer>) -> anyhow::Result<()> {
        for (expected, line) in (0..).zip(&game.0) {
            ensure!(line.number == expected, "line {expected} of its record is missing");
        }
        let resumed = Session::resume(game.record().as_bytes(), W::Narrator::roster());
        let mut session = resumed.map_err(|why| match why {
            RestoreError::Record(fault) => wrong_line(&fault),
            _ => anyhow!("its players cannot go on from its record"),
        })?;
        for StoredAnswer { seat, prompt, answer, .. } in answers {
            let seat = Seat::new(seat);
            if session
                .question(seat)
                .is_some_and(|question| self.first_id() + question.id as u32 == prompt)
            {
                let answer = serde_json::from_str::<Answer<ActionOf<W>>>(&answer);
                let is_held = answer.is_ok_and(|answer| session.submit(seat, answer).is_ok());
                ensure!(is_held, "an answer that it was holding is wrong");
            }
        }
        self.stand_ins = StandIn::at(&game.stand_ins(), session.log());
        self.session = Some(session.with_score(self.room.earlier.clone()));
        Ok(())
    }

    pub(super) fn unstored_changes(&mut self) -> Option<Changes> {
        self.room.round = self.game().rounds() + 1;
        for seat in Seat::all(GameOf::<W>::SEATS) {
            self.room.seats[seat].is_asked = self.prompt(seat).is_some();
        }
        let has_just_ended = self.is_over() && (!self.stored.is_over || self.stored.lines == 0);
        let has_summary = self.room != self.stored.room || self.is_over() != self.stored.is_over;
        let mut lines =
            if self.is_over() && !has_just_ended { Vec::new() } else { self.new_lines() };
        let answer = self.unstored_answer.take();
        if !has_summary && answer.is_none() && lines.is_empty() {
            return None;
        }
        if let Some(Line { number: 0, text, .. }) = lines.first_mut() {
            let [before, present] = &mut self.stored.headers;
            if self.room.game_number != self.stored.room.game_number {
                *before = std::mem::take(present);
            }
            *present = std::mem::take(text);
            *text = shorten(before, present);
        }
        let known = browsers(&self.stored.room);
        let changes = Changes {
            summary: has_summary.then(|| self.room.summary(GameOf::<W>::NAME, self.is_finished())),
            answer,
            game_number: self.room.game_number,
            restarts_at: (self.stored.lines == 0).then(|| self.first_id()),
            arrivals: (browsers(&self.room).into_iter().filter(|key| !known.contains(key)))
                .cloned()
                .collect(),
            result: has_just_ended.then(|| self.solo_result()).flatten(),
            lines,
        };
        self.stored.room.clone_from(&self.room);
        self.stored.lines += changes.lines.len();
        self.stored.is_over = self.is_over();
        Some(changes)
    }

    fn new_lines(&self) -> Vec<Line> {
        let Some(log) = self.log() else { return Vec::new() };
        let line = |(number, text): (usize, String)| Line {
            number: number as u32,
            text: text.trim_end().into(),
            by_stand_in: self
                .stand_ins
                .binary_search_by_key(&number, |stand_in| stand_in.position + 1)
                .is_ok(),
        };
        let texts = log.record_lines(self.stored.lines).chain(log.result_line());
        (self.stored.lines..).zip(texts).map(line).collect()
    }

    fn solo_result(&self) -> Option<SoloResult> {
        let session = self.session.as_ref()?;
        let seat = session.seating().people().next()?;
        let mut others = session.seating().players().to_vec();
        others.remove(seat.index());
        others.dedup();
        let is_own_work = self.stand_ins.is_empty();
        let [bot] = others.try_into().ok().filter(|[bot]: &[_; 1]| bot != HUMAN && is_own_work)?;
        Some(SoloResult {
            browser: self.room.seats[seat].holder.as_ref()?.browser.as_ref()?.key.clone(),
            game: GameOf::<W>::NAME,
            bot,
            won: session.outcome()?.winner == Some(seat),
        })
    }
}

fn browsers(room: &Room) -> Vec<&TokenHash> {
    let holders = room.seats.iter().filter_map(|seat| seat.holder.as_ref());
    holders.filter_map(|holder| Some(&holder.browser.as_ref()?.key)).collect()
}

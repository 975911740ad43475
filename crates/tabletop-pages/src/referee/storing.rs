//! A referee from what is stored, and what it has yet to store.

use super::{ActionOf, GameReferee, NewSeed};
use crate::holder::TokenHash;
use crate::limits::GAMES_PER_TABLE;
use crate::stored::{Changes, Line, SoloResult, StoredAnswer, StoredGame, StoredTable};
use crate::{GameOf, WebGame, code::Code, history::History, making::first_game, meta::Meta};
use crate::{header_delta::shorten, stored::wrong_line};
use anyhow::{Context, anyhow, ensure};
use tabletop::{Game, Seat, record::Header};
use tabletop_session::{Answer, HUMAN, RestoreError, Session};
use tabletop_text::Narrator;

/// What the storage has.
pub(super) struct Stored {
    meta: Meta,
    pub(super) lines: usize,
    is_over: bool,
    /// The headers of the game before and of the present one, whole.
    headers: [String; 2],
}

impl<W: WebGame> GameReferee<W> {
    /// Its errors are for the log, so they quote nothing that is stored.
    pub(crate) fn restore(
        code: Code,
        table: StoredTable,
        new_seed: NewSeed,
    ) -> anyhow::Result<Self> {
        let meta: Meta =
            serde_json::from_str(&table.summary.meta).ok().context("its seats cannot be read")?;
        ensure!(meta.seats.len() == GameOf::<W>::SEATS, "it has {} seats", meta.seats.len());
        ensure!(meta.game_number <= GAMES_PER_TABLE, "it is at game {}", meta.game_number);
        let first =
            first_game::<W>(&table.start).ok().context("its settings or deck cannot be read")?;
        let mut referee = Self {
            code,
            stored: Stored {
                meta: meta.clone(),
                lines: table.latest.0.len(),
                is_over: false,
                headers: [table.previous.header(), table.latest.header()],
            },
            meta,
            history: History::new(0, &Header::new(first.clone()), &[], &[]),
            first,
            deck_bytes: table.start.card_file.map_or(0, |file| file.len()),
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
            let game = table.previous.read::<GameOf<W>>()?;
            let (number, stand_ins) = (referee.meta.game_number - 1, table.previous.stand_ins());
            referee.previous = Some(History::new(number, &game.header, &game.moves, &stand_ins));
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
            if session.question(seat).is_some_and(|it| self.first_id() + it.id as u32 == prompt) {
                let answer = serde_json::from_str::<Answer<ActionOf<W>>>(&answer);
                let is_held = answer.is_ok_and(|answer| session.submit(seat, answer).is_ok());
                ensure!(is_held, "an answer that it was holding is wrong");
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
        let mut lines =
            if self.is_over() && !has_just_ended { Vec::new() } else { self.new_lines() };
        let answer = self.unstored_answer.take();
        if !has_summary && answer.is_none() && lines.is_empty() {
            return None;
        }
        if let Some(Line { number: 0, text, .. }) = lines.first_mut() {
            let [before, present] = &mut self.stored.headers;
            if self.meta.game_number != self.stored.meta.game_number {
                *before = std::mem::take(present);
            }
            *present = std::mem::take(text);
            *text = shorten(before, present);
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
        self.stored.meta.clone_from(&self.meta);
        self.stored.lines += changes.lines.len();
        self.stored.is_over = self.is_over();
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
}

fn browsers(meta: &Meta) -> Vec<&TokenHash> {
    let holders = meta.seats.iter().filter_map(|seat| seat.holder.as_ref());
    holders.filter_map(|holder| Some(&holder.browser.as_ref()?.key)).collect()
}

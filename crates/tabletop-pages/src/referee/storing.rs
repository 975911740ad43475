//! A referee from what is stored, and what it has yet to store.

use super::{ActionOf, GameReferee, NewSeed, Stored};
use crate::stored::{Changes, StoredAnswer, StoredGame, StoredTable};
use crate::{GameOf, WebGame, code::Code, header_delta::shorten, holder::TokenHash};
use crate::{limits::GAMES_PER_TABLE, log_view::StandIn, making::first_game};
use crate::{own_tables::BotResults, room::Room};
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
        let room = Room::read(&table.room).context("its seats cannot be read")?;
        ensure!(room.seats.len() == GameOf::<W>::SEATS, "it has {} seats", room.seats.len());
        ensure!(room.game_number <= GAMES_PER_TABLE, "it is at game {}", room.game_number);
        let first = first_game::<W>(&table.rules, table.card_file.as_deref());
        let header = table.latest.0.first().map(|(header, _)| header.clone()).unwrap_or_default();
        let mut referee = Self {
            code,
            stored: Stored {
                room: room.clone(),
                lines: table.latest.0.len(),
                is_over: false,
                header,
                earlier_header: String::new(),
            },
            room,
            stand_ins: Vec::new(),
            first: first.ok().context("its settings or deck cannot be read")?,
            deck_bytes: table.card_file.map_or(0, |file| file.len()),
            session: None,
            shared_log: Default::default(),
            unstored_answer: None,
            new_seed,
        };
        if referee.room.game_number > 0 {
            referee.resume(&table.latest, table.answers)?;
            referee.stored.is_over = referee.is_over();
            ensure!(referee.is_finished() == table.is_finished, "its record is cut short");
        }
        Ok(referee)
    }

    fn resume(&mut self, game: &StoredGame, answers: Vec<StoredAnswer>) -> anyhow::Result<()> {
        let resumed = Session::resume(game.record().as_bytes(), W::Narrator::roster());
        let mut session = resumed.map_err(|why| match why {
            RestoreError::Record(fault) => anyhow!("line {} of its record is wrong", fault.line),
            _ => anyhow!("its players cannot go on from its record"),
        })?;
        for StoredAnswer { seat, prompt, answer, .. } in answers {
            let seat = Seat::new(seat);
            if session
                .question(seat)
                .is_some_and(|asked| self.first_id() + asked.id as u32 == prompt)
            {
                let answer = serde_json::from_str::<Answer<ActionOf<W>>>(&answer);
                let is_held = answer.is_ok_and(|answer| session.submit(seat, answer).is_ok());
                ensure!(is_held, "an answer that it was holding is wrong");
            }
        }
        self.stand_ins = StandIn::at(&game.stand_ins(), session.log());
        self.session = Some(session);
        Ok(())
    }

    pub(super) fn unstored_changes(&mut self) -> Option<Changes> {
        self.room.round = self.game().rounds() + 1;
        for seat in Seat::all(GameOf::<W>::SEATS) {
            self.room.seats[seat].is_asked = self.prompt(seat).is_some();
        }
        let has_just_ended = self.is_over() && (!self.stored.is_over || self.stored.lines == 0);
        let has_room = self.room != self.stored.room || self.is_over() != self.stored.is_over;
        let mut lines =
            if self.is_over() && !has_just_ended { Vec::new() } else { self.new_lines() };
        let answer = self.unstored_answer.take();
        if !has_room && answer.is_none() && lines.is_empty() {
            return None;
        }
        if let Some((header, _)) = lines.first_mut().filter(|_| self.stored.lines == 0) {
            let before = std::mem::replace(&mut self.stored.header, header.clone());
            if self.room.game_number != self.stored.room.game_number {
                self.stored.earlier_header = before;
            }
            *header = shorten(&self.stored.earlier_header, header);
        }
        let known = browsers(&self.stored.room);
        let changes = Changes {
            room: has_room.then(|| self.room.json()),
            is_finished: self.is_finished(),
            answer,
            game_number: self.room.game_number,
            first_line: self.stored.lines,
            lines: StoredGame(lines),
            arrivals: browsers(&self.room)
                .into_iter()
                .filter(|key| !known.contains(key))
                .cloned()
                .collect(),
            result: has_just_ended.then(|| self.solo_result()).flatten(),
        };
        self.stored.room.clone_from(&self.room);
        self.stored.lines += changes.lines.0.len();
        self.stored.is_over = self.is_over();
        Some(changes)
    }

    fn new_lines(&self) -> Vec<(String, bool)> {
        let Some(log) = self.log() else { return Vec::new() };
        let line = |(number, text): (usize, String)| {
            let stand_in =
                self.stand_ins.binary_search_by_key(&number, |stand_in| stand_in.position + 1);
            (text.trim_end().into(), stand_in.is_ok())
        };
        let texts = log.record_lines(self.stored.lines).chain(log.result_line());
        (self.stored.lines..).zip(texts).map(line).collect()
    }

    fn solo_result(&self) -> Option<(TokenHash, BotResults)> {
        let session = self.session.as_ref()?;
        let seat = session.seating().people().next()?;
        let mut others = session.seating().players().to_vec();
        others.remove(seat.index());
        others.dedup();
        let is_own_work = self.stand_ins.is_empty();
        let [bot] = others.try_into().ok().filter(|[bot]: &[_; 1]| bot != HUMAN && is_own_work)?;
        let browser = self.room.seats[seat].holder.as_ref()?.browser.as_ref()?;
        let won = u32::from(session.outcome()?.winner == Some(seat));
        Some((
            browser.key.clone(),
            BotResults { game: GameOf::<W>::NAME.into(), bot, played: 1, won },
        ))
    }
}

fn browsers(room: &Room) -> Vec<&TokenHash> {
    let holders = room.seats.iter().filter_map(|seat| seat.holder.as_ref());
    holders.filter_map(|holder| Some(&holder.browser.as_ref()?.key)).collect()
}

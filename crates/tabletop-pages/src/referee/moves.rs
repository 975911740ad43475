//! People's answers and hints, and the bots' moves.

use super::{ActionOf, GameReferee};
use crate::error::{ErrorKind, Result, TableError, conflict, damaged, invalid};
use crate::{GameOf, WebGame, request::Given, stored::StoredAnswer};
use serde_json::Value;
use tabletop::{Game, Interactive, Random, Seat, Turn, Viewer, text::excerpt};
use tabletop_session::Answer;
use tabletop_text::Narrator;

impl<W: WebGame> GameReferee<W> {
    /// Takes the answer to the seat's present prompt.
    pub(super) fn answer(&mut self, seat: Seat, prompt: u32, given: &Given) -> Result<()> {
        let view = self.session.as_ref().ok_or_else(not_asked)?.view(seat);
        let answer = match given {
            Given::Json(json) => read_json::<W>(json)?,
            Given::Typed(typed) if typed == "ready" => Answer::Ready,
            Given::Typed(typed) => {
                Answer::Move(self.narrator(seat)?.parse(&view, typed).map_err(invalid)?)
            }
        };
        self.submit(seat, answer)?;
        let answer = serde_json::json!(answer).to_string();
        self.unstored_answer = Some(StoredAnswer { seat: seat.index() as u8, prompt, answer });
        // Before a round, how soon play goes on must not show whether a bot has a move to make.
        if !(self.is_before_a_round() && self.meta.has_bots()) {
            self.advance_without_bots()?;
        }
        Ok(())
    }

    /// Works out a hint, which the seat's snapshot then has.
    pub(super) fn hint(&mut self, seat: Seat) -> Result<()> {
        if !self.meta.allows_hints() {
            return Err(ErrorKind::Forbidden.because("this table was made without hints"));
        }
        if self.hints[seat].is_none() {
            let advice = self.session.as_mut().and_then(|session| session.hint(seat));
            self.hints[seat] = Some(advice.ok_or_else(not_asked)?);
        }
        Ok(())
    }

    /// Plays until something public happens. A bot moves for each person who is asked.
    pub(super) fn play_bots(&mut self) -> Result<()> {
        let before = self.public_events().count();
        while self.public_events().count() == before && !self.is_over() {
            for seat in Seat::all(GameOf::<W>::SEATS) {
                if let Some(answer) = self.answer_for(seat) {
                    self.submit(seat, answer)?;
                }
            }
            if !self.advance()? {
                return Err(damaged(self.code, "nobody has a move"));
            }
        }
        self.advance_without_bots()
    }

    /// A bot's answer in place of the person at `seat`: the advisor's, or else the usual opponent's.
    fn answer_for(&mut self, seat: Seat) -> Option<Answer<ActionOf<W>>> {
        let session = self.session.as_mut()?;
        let question = session.question(seat)?;
        if question.wants_ready() {
            return Some(Answer::Ready);
        }
        if let Some(advice) = session.hint(seat) {
            return Some(advice.action.into());
        }
        let mut bot = session.seating().roster().bot(W::Narrator::USUAL_OPPONENT)?;
        let random = &mut Random::new((self.new_seed)());
        bot.start(seat, session.game().rules(), random).ok()?;
        Viewer::Seat(seat).filter(&self.events).try_for_each(|event| bot.observe(event)).ok()?;
        bot.decide(&question.view, random).ok().map(Answer::Move)
    }

    fn is_before_a_round(&self) -> bool {
        self.game().simultaneous_view(Seat::new(0)).is_some()
    }

    pub(super) fn submit(&mut self, seat: Seat, answer: Answer<ActionOf<W>>) -> Result<()> {
        let session = self.session.as_mut().ok_or_else(not_asked)?;
        session.submit(seat, answer).map_err(invalid)?;
        self.hints[seat] = None;
        Ok(())
    }

    /// Makes one move, if the game is not waiting for a person.
    fn advance(&mut self) -> Result<bool> {
        let Some(session) = &mut self.session else { return Ok(false) };
        let step = session.advance().map_err(|why| damaged(self.code, why))?;
        let Some(step) = step else { return Ok(false) };
        self.events.extend(step.events);
        Ok(true)
    }

    /// Makes chance's moves, and those that people have given.
    pub(super) fn advance_without_bots(&mut self) -> Result<()> {
        let is_bots = |this: &Self| matches!(this.game().turn(), Turn::Seat(seat) if !this.meta.seats[seat].is_person());
        while !is_bots(self) && self.advance()? {}
        Ok(())
    }

    fn narrator(&self, seat: Seat) -> Result<W::Narrator> {
        let header = self.session.as_ref().ok_or_else(not_asked)?.header();
        let mut narrator = W::Narrator::new(header, seat.into()).map_err(invalid)?;
        Viewer::Seat(seat).filter(&self.events).for_each(|event| narrator.observe(event));
        Ok(narrator)
    }
}

pub(super) fn read_json<W: WebGame>(json: &Value) -> Result<Answer<ActionOf<W>>> {
    if *json == serde_json::json!({"ready": true}) {
        return Ok(Answer::Ready);
    }
    serde_json::from_value(json.clone())
        .map(Answer::Move)
        .map_err(|why| invalid(excerpt(&format!("that is not a move: {why}"), 200)))
}

fn not_asked() -> TableError {
    conflict("you have no move to make now")
}

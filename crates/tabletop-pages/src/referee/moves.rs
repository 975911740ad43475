//! People's answers and hints, and the bots' moves.

use super::{ActionOf, Context, GameReferee};
use crate::error::{RequestError, Result, conflict, damaged, forbidden, invalid};
use crate::request::{RawAnswer, read_json};
use crate::{GameOf, WebGame, log_view::StandIn, snapshot::Prompt, stored::StoredAnswer};
use tabletop::{Game, Random, Seat, Turn};
use tabletop_session::Answer;
use tabletop_text::Narrator;

impl<W: WebGame> GameReferee<W> {
    /// A client that got no reply sends its answer again. That is no error, and does nothing.
    pub(super) fn answer(
        &mut self,
        seat: Seat,
        prompt: u32,
        raw: RawAnswer,
        context: &Context,
    ) -> Result<()> {
        if self.prompt(seat).is_none_or(|asked| asked.id != prompt) {
            let is_a_repeat = context.earlier_answer.as_ref().is_some_and(|earlier| match &raw {
                RawAnswer::Json(json) => {
                    read_json::<ActionOf<W>>(json).ok()
                        == serde_json::from_str(&earlier.answer).ok()
                }
                RawAnswer::Typed(typed) => earlier.typed.as_ref() == Some(typed),
            });
            let why = match raw {
                RawAnswer::Json(_) => "that prompt is no longer open",
                RawAnswer::Typed(_) => {
                    "that prompt is no longer open; the move may have been made in another tab"
                }
            };
            return if is_a_repeat { Ok(()) } else { Err(conflict(why)) };
        }
        let session = self.session.as_ref().ok_or_else(not_asked)?;
        let answer = match &raw {
            RawAnswer::Json(json) => read_json(json)?,
            RawAnswer::Typed(typed) if typed == "ready" => Answer::Ready,
            RawAnswer::Typed(typed) => {
                let narrator = W::Narrator::after(session.log(), seat.into()).map_err(invalid)?;
                Answer::Move(narrator.parse(&session.view(seat), typed).map_err(invalid)?)
            }
        };
        self.submit(seat, answer)?;

        self.unstored_answer = Some(StoredAnswer {
            seat: seat.index() as u8,
            prompt,
            answer: serde_json::json!(answer).to_string(),
            typed: if let RawAnswer::Typed(typed) = raw { Some(typed) } else { None },
        });
        // Before a round, how soon play goes on must not show whether a bot has a move to make.
        if !(self.is_before_a_round() && self.room.has_bots()) {
            self.advance_without_bots(&[])?;
        }
        Ok(())
    }

    /// Works out a hint, which the seat's snapshot then has.
    pub(super) fn hint(&mut self, seat: Seat) -> Result<()> {
        if !self.allows_hints() {
            return Err(forbidden("this table was made without hints"));
        }
        let Prompt { id, hint, .. } = self.prompt(seat).ok_or_else(not_asked)?;
        if hint.is_none() {
            let advice = self.session.as_mut().and_then(|session| session.hint(seat));
            self.room.seats[seat].hint =
                Some((id, serde_json::json!(advice.ok_or_else(not_asked)?)));
        }
        Ok(())
    }

    /// Bots make every move that is late, whichever `seat` is left to a bot after that. Otherwise
    /// trying one seat after another would show who was awaited.
    pub(super) fn hurry(
        &mut self,
        own: Seat,
        progress: Option<u32>,
        seat: Option<Seat>,
        context: &Context,
    ) -> Result<()> {
        if progress.is_some_and(|progress| progress != self.progress()) {
            return Ok(());
        }
        if !context.is_late || !self.is_playing() || self.prompt(own).is_some() {
            return Err(conflict("nobody else's move is late"));
        }
        if let Some(seat) = seat {
            if !self.replaceable(own).contains(&seat) {
                return Err(conflict("that seat's move is not late"));
            }
            self.room.seats[seat].away = true;
            let (name, late) = (self.room.name(own), self.room.name(seat));
            self.announce(
                Some(own),
                format!("{name} had a bot play for {late}, until they return."),
            );
        }
        self.play_until_news()
    }

    /// The seats that `own` may leave to a bot once a move is late. Before a round that is every
    /// other person's, as it is a secret who has yet to answer.
    pub(super) fn replaceable(&self, own: Seat) -> Vec<Seat> {
        let may_be_late = |&seat: &Seat| match self.is_before_a_round() {
            true => self.room.seats[seat].is_person() && !self.room.seats[seat].away,
            false => self.prompt(seat).is_some(),
        };
        Seat::all(GameOf::<W>::SEATS).filter(|&seat| seat != own).filter(may_be_late).collect()
    }

    /// Plays until something public happens. A bot moves for each person who is asked.
    pub(super) fn play_until_news(&mut self) -> Result<()> {
        let before = self.public_events();
        let mut stood_in_for = Vec::new();
        while self.public_events() == before && !self.is_over() {
            for seat in Seat::all(GameOf::<W>::SEATS) {
                if let Some(answer) = self.answer_for(seat) {
                    self.submit(seat, answer)?;
                    stood_in_for.push(seat);
                }
            }
            if !self.advance(&stood_in_for)? {
                return Err(damaged("nobody has a move"));
            }
        }
        self.advance_without_bots(&stood_in_for)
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
        session.log().seen_by(seat).try_for_each(|event| bot.observe(event)).ok()?;
        bot.decide(&question.view, random).ok().map(Answer::Move)
    }

    fn submit(&mut self, seat: Seat, answer: Answer<ActionOf<W>>) -> Result<()> {
        let session = self.session.as_mut().ok_or_else(not_asked)?;
        session.submit(seat, answer).map_err(invalid)?;
        self.room.seats[seat].hint = None;
        Ok(())
    }

    /// Makes one move, if the game is not waiting for a person.
    fn advance(&mut self, stood_in_for: &[Seat]) -> Result<bool> {
        let is_secret = self.is_before_a_round();
        let Some(session) = &mut self.session else { return Ok(false) };
        let position = session.log().move_count();
        let step = session.advance().map_err(|_| damaged("a bot has failed"))?;
        let Some(step) = step else { return Ok(false) };
        let seat = step.played.seat().filter(|seat| stood_in_for.contains(seat));
        self.stand_ins.extend(seat.map(|seat| StandIn { position, seat, is_secret }));
        if step.outcome.is_some() {
            self.room.seat_the_admitted();
        }
        Ok(true)
    }

    /// Makes chance's moves, and those that have been given for people's seats.
    pub(super) fn advance_without_bots(&mut self, stood_in_for: &[Seat]) -> Result<()> {
        while !self.is_a_bots_move() && self.advance(stood_in_for)? {}
        Ok(())
    }

    fn is_a_bots_move(&self) -> bool {
        self.session.as_ref().is_some_and(|session| {
            matches!(session.game().turn(), Turn::Seat(seat) if !session.seating().is_person(seat))
        })
    }
}

fn not_asked() -> RequestError {
    conflict("you have no move to make now")
}

//! One table with all its secrets: what people may do there, and what each may be shown.

mod games;
mod moves;
mod returning;
mod seats;
mod showing;
mod storing;

use crate::error::{Result, conflict, forbidden, invalid};
use crate::request::{RawAnswer, Request, SeatRequest, read_json};
use crate::snapshot::{Delays, Prompt};
use crate::stored::{Changes, Start, StoredAnswer, first_prompt, table_size};
use crate::{GameOf, WebGame, code::Code, finished::FinishedGame, holder::Credentials, room::Room};
use crate::{drawing::Snapshot, log_view::StandIn};
use std::sync::Arc;
use tabletop::{Advice, Game, Interactive, Log, Seat, Viewer};
use tabletop_session::Session;
use tabletop_text::{Milestone, Narrator};

/// Gives a number that nobody can foresee.
pub type NewSeed = fn() -> u64;

type ActionOf<W> = <GameOf<W> as Game>::Action;

/// The referee of a table of any game.
pub trait Referee: Send {
    fn room(&self) -> &Room;
    fn status(&self) -> Status;
    /// The id of what the person at `seat` is asked. One who is away is asked nothing.
    fn prompt_id(&self, seat: Seat) -> Option<u32>;
    /// Whether a bot would have to think in order to carry the request out.
    fn needs_a_bot(&self, seat: Seat, request: &SeatRequest, attendance: &Attendance) -> bool;
    /// An answer must be for the seat's present prompt.
    fn apply(&mut self, by: &Credentials, request: Request, attendance: &Attendance) -> Result<()>;
    /// Takes the bots' turn, when that is due.
    fn play_bots(&mut self) -> Result<()>;
    /// Whether `given` is the `stored` answer again, as a client that got no reply sends it.
    fn is_repeat(&self, raw: &RawAnswer, stored: &StoredAnswer) -> bool;
    /// What must be stored before anyone hears of it. It then counts as stored.
    fn take_changes(&mut self) -> Option<Changes>;
    /// What the person at `seat` may know, or with `None` a spectator.
    fn snapshot(&self, seat: Option<Seat>, delays: Delays) -> Arc<dyn Snapshot>;
    /// The table's card file, with the powers as they are now.
    fn card_file(&self, start: &Start) -> Option<Vec<u8>>;
    /// Has a new table's first game begin with the powers in another table's card file.
    fn inherit_powers(&mut self, card_file: &[u8]) -> Result<()>;
}

/// What running a table needs to know.
#[derive(Clone, Copy, Debug)]
pub struct Status {
    /// It changes whenever something public happens in a game.
    pub progress: u32,
    pub is_playing: bool,
    /// Whether the latest game is over, or the table is closed.
    pub is_finished: bool,
    /// Whether the game is waiting for nobody who is present.
    pub is_bots_turn: bool,
    /// Whether a round's first turn began as the last round was scored.
    pub has_just_scored: bool,
    /// See [`table_size`].
    pub size: usize,
}

/// What only a clock can tell the referee.
#[derive(Clone, Debug, Default)]
pub struct Attendance {
    pub is_late: bool,
    /// The seats whose holders have shown no sign of life for a while.
    pub absent: Vec<Seat>,
}

pub(crate) struct GameReferee<W: WebGame> {
    code: Code,
    room: Room,
    first: GameOf<W>,
    deck_bytes: usize,
    /// A game that was called off has a session too, with no moves.
    session: Option<Session<GameOf<W>>>,
    /// The present game's, in order.
    stand_ins: Vec<StandIn>,
    /// The game before, for those who have not gone on from its result.
    previous: Option<FinishedGame<GameOf<W>>>,
    /// By seat, the hint for its present prompt, if it has asked.
    hints: Vec<Option<Advice<ActionOf<W>>>>,
    stored: Stored,
    unstored_answer: Option<StoredAnswer>,
    /// Each game has a seed of its own, as a finished game's record gives its seed away.
    new_seed: NewSeed,
}

/// What the storage has.
struct Stored {
    room: Room,
    lines: usize,
    is_over: bool,
    /// The headers of the game before and of the present one, whole.
    headers: [String; 2],
}

impl<W: WebGame> Referee for GameReferee<W> {
    fn room(&self) -> &Room {
        &self.room
    }

    fn status(&self) -> Status {
        let mut seats = Seat::all(GameOf::<W>::SEATS);
        let latest = self.log().and_then(|log| log.seen_by(Viewer::Spectator).next_back());
        let logs = self.log().into_iter().chain(self.previous.as_ref().map(|game| &game.log));
        let moves = logs.map(Log::move_count).sum();
        Status {
            progress: self.progress(),
            is_playing: self.is_playing(),
            is_finished: self.is_finished(),
            size: table_size(moves, self.deck_bytes),
            is_bots_turn: self.is_playing() && seats.all(|seat| self.prompt(seat).is_none()),
            has_just_scored: latest.is_some_and(|event| {
                let is_a_turn = matches!(W::Narrator::milestone(event), Some(Milestone::Turn(_)));
                is_a_turn && W::Narrator::begins_round(event)
            }),
        }
    }

    fn prompt_id(&self, seat: Seat) -> Option<u32> {
        self.prompt(seat).map(|prompt| prompt.id)
    }

    fn needs_a_bot(&self, seat: Seat, request: &SeatRequest, attendance: &Attendance) -> bool {
        match request {
            SeatRequest::Hint => self.room.allows_hints() && self.hints[seat].is_none(),
            SeatRequest::Hurry { .. } => attendance.is_late,
            _ => false,
        }
    }

    fn apply(&mut self, by: &Credentials, request: Request, attendance: &Attendance) -> Result<()> {
        match request {
            Request::Seated(SeatRequest::Close) if self.room.closed => Ok(()),
            _ if self.room.closed => Err(conflict("this table is closed")),
            Request::Sit { holder, name } => self.sit(by, holder, name),
            Request::Claim { holder, link, instead } => self.claim(by, holder, link, instead),
            Request::Ask { holder, seat } => self.ask(by, holder, self.checked(seat)?, attendance),
            Request::Leave => self.leave(by),
            Request::Seated(request) => match self.room.seat_of(by) {
                Some(seat) => self.apply_for(seat, request, attendance),
                None => Err(forbidden("you have no seat at this table")),
            },
        }
    }

    fn play_bots(&mut self) -> Result<()> {
        self.play_until_news()
    }

    fn is_repeat(&self, raw: &RawAnswer, stored: &StoredAnswer) -> bool {
        match raw {
            RawAnswer::Json(json) => {
                read_json::<ActionOf<W>>(json).ok() == serde_json::from_str(&stored.answer).ok()
            }
            RawAnswer::Typed(typed) => stored.typed.as_ref() == Some(typed),
        }
    }

    fn take_changes(&mut self) -> Option<Changes> {
        self.unstored_changes()
    }

    fn snapshot(&self, seat: Option<Seat>, delays: Delays) -> Arc<dyn Snapshot> {
        Arc::new(self.show_to(seat, delays))
    }

    fn card_file(&self, start: &Start) -> Option<Vec<u8>> {
        (W::DECK?.file_after)(self.game(), start.card_file.as_deref()).ok()
    }

    fn inherit_powers(&mut self, card_file: &[u8]) -> Result<()> {
        let deck = W::DECK.ok_or_else(|| invalid("this game has no deck"))?;
        self.set_aside((deck.first_game)(self.first.clone(), Some(card_file))?)
    }
}

impl<W: WebGame> GameReferee<W> {
    fn apply_for(
        &mut self,
        own: Seat,
        request: SeatRequest,
        attendance: &Attendance,
    ) -> Result<()> {
        match request {
            SeatRequest::Rename(name) => self.rename(own, name),
            SeatRequest::AddBots { seat, bot } => self.add_bots(seat, &bot),
            SeatRequest::Remove { seat, name } => self.remove(own, self.checked(seat)?, name),
            SeatRequest::Close => self.close(own),
            SeatRequest::Admit { number, allow } => self.admit(own, number, allow, attendance),
            SeatRequest::Answer { prompt, raw } => self.answer(own, prompt, raw),
            SeatRequest::Hint => self.hint(own),
            SeatRequest::Hurry { progress, seat } => self.hurry(own, progress, seat, attendance),
            SeatRequest::SetAway(away) => {
                self.room.seats[own].away = away;
                Ok(())
            }
            SeatRequest::PlayAgain { after, reset } => self.play_again(own, after, reset),
        }
    }

    fn checked(&self, seat: Seat) -> Result<Seat> {
        let exists = seat.index() < GameOf::<W>::SEATS;
        if exists { Ok(seat) } else { Err(invalid("there is no such seat")) }
    }

    /// Tells everyone but the seat that did it.
    fn announce(&mut self, by: Option<Seat>, text: String) {
        self.room.announce(self.public_events(), by, text);
    }

    /// The game as it stands, with its secrets.
    fn game(&self) -> &GameOf<W> {
        self.session.as_ref().map_or(&self.first, Session::game)
    }

    fn log(&self) -> Option<&Log<GameOf<W>>> {
        self.session.as_ref().map(Session::log)
    }

    fn public_events(&self) -> usize {
        self.log().map_or(0, |log| log.count_seen_by(Viewer::Spectator))
    }

    fn first_id(&self) -> u32 {
        first_prompt(self.room.game_number)
    }

    fn progress(&self) -> u32 {
        self.first_id() + self.public_events() as u32
    }

    fn prompt(&self, seat: Seat) -> Option<Prompt<GameOf<W>>> {
        let is_present = self.is_playing() && !self.room.seats[seat].away;
        let question = self.session.as_ref().filter(|_| is_present)?.question(seat)?;
        Some(Prompt {
            id: self.first_id() + question.id as u32,
            wants_ready: question.wants_ready(),
            hint: self.hints[seat].clone(),
        })
    }

    fn is_before_a_round(&self) -> bool {
        self.game().simultaneous_view(Seat::new(0)).is_some()
    }

    fn is_playing(&self) -> bool {
        !self.room.is_waiting() && !self.room.closed && !self.is_over()
    }

    fn is_finished(&self) -> bool {
        self.is_over() || self.room.closed
    }

    fn is_over(&self) -> bool {
        self.log().and_then(Log::outcome).is_some()
    }
}

//! One table with all its secrets: what people may do there, and what each may be shown.

mod games;
mod moves;
mod returning;
mod seats;
mod showing;
mod storing;

use crate::error::{Result, conflict, forbidden, invalid};
use crate::request::{Request, SeatRequest};
use crate::room::{Membership, Room};
use crate::snapshot::{Delays, Prompt};
use crate::stored::{Changes, StoredAnswer, first_prompt, table_size};
use crate::{
    GameOf, WebGame, code::Code, drawing::Snapshot, holder::Credentials, log_view::StandIn,
};
use std::{cell::Cell, sync::Arc};
use tabletop::{Game, Interactive, Log, Seat, Viewer};
use tabletop_session::Session;
use tabletop_text::{Milestone, Narrator};

/// Gives a number that nobody can foresee.
pub type NewSeed = fn() -> u64;

type ActionOf<W> = <GameOf<W> as Game>::Action;

/// The referee of a table of any game.
pub trait Referee: Send {
    fn room(&self) -> &Room;
    fn status(&self) -> Status;
    /// What the host must see to before a request is applied.
    fn need(&self, by: &Credentials, request: &Request, context: &Context) -> Need;
    fn apply(&mut self, by: &Credentials, request: Request, context: &Context) -> Result<()>;
    /// Takes the bots' turn, when that is due.
    fn play_bots(&mut self) -> Result<()>;

    /// What must be stored before anyone hears of it. It then counts as stored.
    fn take_changes(&mut self) -> Option<Changes>;
    /// What the person at `seat` may know, or with `None` a spectator.
    fn snapshot(&self, seat: Option<Seat>, delays: Delays) -> Arc<dyn Snapshot>;
    /// The card file that the table was made with, with the powers as they are now.
    fn card_file(&self, made_with: Option<&[u8]>) -> Option<Vec<u8>>;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Need {
    Nothing,
    /// A bot will have to think.
    Thinking,
    /// A finished table will be in play again.
    RoomForAGame,
    /// The request may repeat the answer that this seat gave to this prompt.
    EarlierAnswer {
        seat: Seat,
        prompt: u32,
    },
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

/// What only the host can tell the referee.
#[derive(Clone, Debug, Default)]
pub struct Context {
    pub is_late: bool,
    /// The seats whose holders have shown no sign of life for a while.
    pub absent: Vec<Seat>,
    /// For [`Need::EarlierAnswer`], if there was one.
    pub earlier_answer: Option<StoredAnswer>,
    /// The card file that any new game is dealt from, in place of the table's own.
    pub lasting_deck: Option<Vec<u8>>,
}

pub(crate) struct GameReferee<W: WebGame> {
    code: Code,
    room: Room,
    first: GameOf<W>,
    deck_bytes: usize,
    /// A game that was called off has a session too, with no moves.
    session: Option<Session<GameOf<W>>>,
    shared_log: Cell<Option<Arc<Log<GameOf<W>>>>>,
    /// The present game's, in order.
    stand_ins: Vec<StandIn>,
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
    /// Whole, though the storage may have it as a delta.
    header: String,
    /// That of the game before, which a game that is dealt again differs little from. A restart forgets it.
    earlier_header: String,
}

impl<W: WebGame> Referee for GameReferee<W> {
    fn room(&self) -> &Room {
        &self.room
    }

    fn status(&self) -> Status {
        let mut seats = Seat::all(GameOf::<W>::SEATS);
        let latest = self.log().and_then(|log| log.seen_by(Viewer::Spectator).next_back());
        let moves = self.log().map_or(0, Log::move_count);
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

    fn need(&self, by: &Credentials, request: &Request, context: &Context) -> Need {
        let (Request::Seated(request), Some(seat)) = (request, self.room.seat_of(by)) else {
            return Need::Nothing;
        };
        let asked = self.prompt(seat);
        match *request {
            SeatRequest::Answer { prompt, .. }
                if asked.as_ref().is_none_or(|asked| asked.id != prompt) =>
            {
                Need::EarlierAnswer { seat, prompt }
            }
            SeatRequest::PlayAgain { after, .. }
                if self.is_finished() && !self.has_gone_on_from(after) =>
            {
                Need::RoomForAGame
            }
            SeatRequest::Hint
                if self.allows_hints() && asked.is_none_or(|asked| asked.hint.is_none()) =>
            {
                Need::Thinking
            }
            SeatRequest::Hurry { .. } if context.is_late => Need::Thinking,
            _ => Need::Nothing,
        }
    }

    fn apply(&mut self, by: &Credentials, request: Request, context: &Context) -> Result<()> {
        match (request, self.room.membership(by)) {
            (Request::Seated(SeatRequest::Close), _) if self.room.closed => Ok(()),
            _ if self.room.closed => Err(conflict("this table is closed")),
            (Request::Sit { .. } | Request::Ask { .. }, _)
                if self.room.was_removed(by) && self.room.seat_of(by).is_none() =>
            {
                Err(forbidden("the table's maker removed you, so you can only watch"))
            }
            (
                Request::Ask { .. } | Request::Seated(SeatRequest::SetAway(false)),
                Membership::Displaced(seat),
            ) => {
                self.take_back(seat);
                Ok(())
            }
            (Request::Sit { holder, name }, _) => self.sit(by, holder, name, context),
            (Request::Claim { holder, link, instead }, _) => self.claim(by, holder, link, instead),
            (Request::Ask { holder, seat }, _) => {
                self.ask(by, holder, self.checked(seat)?, context)
            }
            (Request::Leave, membership) => self.leave(membership),
            (Request::Seated(request), Membership::Seated(seat)) => {
                self.apply_for(seat, request, context)
            }
            (Request::Seated(_), _) => Err(forbidden("you have no seat at this table")),
        }
    }

    fn play_bots(&mut self) -> Result<()> {
        self.play_until_news()
    }

    fn take_changes(&mut self) -> Option<Changes> {
        self.unstored_changes()
    }

    fn snapshot(&self, seat: Option<Seat>, delays: Delays) -> Arc<dyn Snapshot> {
        Arc::new(self.show_to(seat, delays))
    }

    fn card_file(&self, made_with: Option<&[u8]>) -> Option<Vec<u8>> {
        (W::DECK?.file_after)(self.game(), made_with).ok()
    }
}

impl<W: WebGame> GameReferee<W> {
    fn apply_for(&mut self, own: Seat, request: SeatRequest, context: &Context) -> Result<()> {
        match request {
            SeatRequest::Rename(name) => self.rename(own, name),
            SeatRequest::AddBots { seat, bot } => self.add_bots(seat, &bot, context),
            SeatRequest::Remove { seat, name } => self.remove(own, self.checked(seat)?, name),
            SeatRequest::Close => self.close(own),
            SeatRequest::Admit { number, allow } => self.admit(own, number, allow, context),
            SeatRequest::Answer { prompt, raw } => self.answer(own, prompt, raw, context),
            SeatRequest::Hint => self.hint(own),
            SeatRequest::Hurry { progress, seat } => self.hurry(own, progress, seat, context),
            SeatRequest::SetAway(away) => {
                self.set_away(own, away);
                Ok(())
            }
            SeatRequest::PlayAgain { after, reset } => self.play_again(own, after, reset, context),
        }
    }

    fn checked(&self, seat: Seat) -> Result<Seat> {
        let exists = seat.index() < GameOf::<W>::SEATS;
        if exists { Ok(seat) } else { Err(invalid("there is no such seat")) }
    }

    /// Tells everyone but the seat that did it.
    fn announce(&mut self, by: Option<Seat>, text: String) {
        self.room.announce(self.public_events(), by, None, text);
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

    /// Each deal has ids of its own, so that a move for one that was called off is refused.
    fn first_id(&self) -> u32 {
        first_prompt(self.room.game_number) + self.room.redeals % 500 * 1_000
    }

    fn allows_hints(&self) -> bool {
        let people = match self.session.as_ref().filter(|_| !self.room.is_waiting()) {
            Some(session) => session.seating().people().count(),
            None => self.room.seats.iter().filter(|seat| seat.is_person()).count(),
        };
        self.room.hints || people == 1
    }

    fn progress(&self) -> u32 {
        self.first_id() + self.public_events() as u32
    }

    fn prompt(&self, seat: Seat) -> Option<Prompt<GameOf<W>>> {
        let is_present = self.is_playing() && !self.room.seats[seat].away;
        let question = self.session.as_ref().filter(|_| is_present)?.question(seat)?;
        let id = self.first_id() + question.id as u32;
        let hint = self.room.seats[seat].hint.as_ref().filter(|(prompt, _)| *prompt == id);
        let hint = hint.and_then(|(_, advice)| serde_json::from_value(advice.clone()).ok());
        Some(Prompt { id, wants_ready: question.wants_ready(), hint })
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

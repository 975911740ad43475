//! One table with all its secrets: what people may do there, and what each may be shown.

mod games;
mod moves;
mod returning;
mod seats;
mod showing;
mod storing;

use crate::error::{ErrorKind, Result, conflict, invalid};
use crate::request::{Given, Request, SeatRequest};
use crate::snapshot::{Delays, Prompt, Snapshot};
use crate::stored::{Changes, Start, StoredAnswer, first_prompt, table_size};
use crate::{GameOf, WebGame, code::Code, history::History, holder::Credentials, meta::Meta};
use std::sync::Arc;
use tabletop::{Advice, Game, Interactive, Seat, Viewer};
use tabletop_session::Session;
use tabletop_text::{Milestone, Narrator};

/// Gives a number that nobody can foresee.
pub type NewSeed = fn() -> u64;

type ActionOf<W> = <GameOf<W> as Game>::Action;

/// The referee of a table of any game.
pub trait Referee: Send {
    fn meta(&self) -> &Meta;
    fn status(&self) -> Status;
    /// The id of what the person at `seat` is asked. One who is away is asked nothing.
    fn prompt_id(&self, seat: Seat) -> Option<u32>;
    /// Whether a bot would have to think in order to carry the request out.
    fn needs_a_bot(&self, seat: Seat, request: &SeatRequest, waits: &Waits) -> bool;
    /// An answer must be for the seat's present prompt.
    fn apply(&mut self, by: &Credentials, request: Request, waits: &Waits) -> Result<()>;
    /// Takes the bots' turn, when that is due.
    fn play_bots(&mut self) -> Result<()>;
    /// Whether `given` is the `stored` answer again, as a client that got no reply sends it.
    fn is_repeat(&self, given: &Given, stored: &StoredAnswer) -> bool;
    /// What must be stored before anyone hears of it. It then counts as stored.
    fn take_changes(&mut self) -> Option<Changes>;
    fn snapshot(&self, viewer: Viewer, delays: Delays) -> Arc<dyn Snapshot>;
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
pub struct Waits {
    pub is_late: bool,
    /// The seats whose holders have shown no sign of life for a while.
    pub absent: Vec<Seat>,
}

pub(crate) struct GameReferee<W: WebGame> {
    code: Code,
    meta: Meta,
    first: GameOf<W>,
    deck_bytes: usize,
    /// A game that was called off has a session too, with no moves.
    session: Option<Session<GameOf<W>>>,
    history: History<GameOf<W>>,
    /// The game before, for those who have not gone on from its result.
    previous: Option<History<GameOf<W>>>,
    /// By seat, the hint for its present prompt, if it has asked.
    hints: Vec<Option<Advice<ActionOf<W>>>>,
    stored: storing::Stored,
    unstored_answer: Option<StoredAnswer>,
    /// Each game has a seed of its own, as a finished game's record gives its seed away.
    new_seed: NewSeed,
}

impl<W: WebGame> Referee for GameReferee<W> {
    fn meta(&self) -> &Meta {
        &self.meta
    }

    fn status(&self) -> Status {
        let mut seats = Seat::all(GameOf::<W>::SEATS);
        let latest = self.history.events(Viewer::Spectator).next_back();
        let games = [&self.history].into_iter().chain(&self.previous);
        let moves = games.map(|game| game.by_stand_in.len()).sum();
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

    fn needs_a_bot(&self, seat: Seat, request: &SeatRequest, waits: &Waits) -> bool {
        match request {
            SeatRequest::Hint => self.meta.allows_hints() && self.hints[seat].is_none(),
            SeatRequest::Hurry { .. } => waits.is_late,
            _ => false,
        }
    }

    fn apply(&mut self, by: &Credentials, request: Request, waits: &Waits) -> Result<()> {
        match request {
            Request::Seated(SeatRequest::Close) if self.meta.closed => Ok(()),
            _ if self.meta.closed => Err(conflict("this table is closed")),
            Request::Sit { holder, name } => self.sit(by, holder, name),
            Request::Claim { holder, link, instead } => self.claim(by, holder, link, instead),
            Request::Ask { holder, seat } => self.ask(by, holder, self.checked(seat)?, waits),
            Request::Leave => self.leave(by),
            Request::Seated(request) => match self.meta.seat_of(by) {
                Some(seat) => self.apply_for(seat, request, waits),
                None => Err(ErrorKind::Forbidden.because("you have no seat at this table")),
            },
        }
    }

    fn play_bots(&mut self) -> Result<()> {
        self.play_until_news()
    }

    fn is_repeat(&self, given: &Given, stored: &StoredAnswer) -> bool {
        match given {
            Given::Json(json) => {
                moves::read_json::<W>(json).ok() == serde_json::from_str(&stored.answer).ok()
            }
            Given::Typed(typed) => stored.typed.as_ref() == Some(typed),
        }
    }

    fn take_changes(&mut self) -> Option<Changes> {
        self.unstored_changes()
    }

    fn snapshot(&self, viewer: Viewer, delays: Delays) -> Arc<dyn Snapshot> {
        Arc::new(self.show_to(viewer, delays))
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
    fn apply_for(&mut self, own: Seat, request: SeatRequest, waits: &Waits) -> Result<()> {
        match request {
            SeatRequest::Rename(name) => self.rename(own, name),
            SeatRequest::AddBots { seat, bot } => self.add_bots(seat, &bot),
            SeatRequest::Remove { seat, name } => self.remove(own, self.checked(seat)?, name),
            SeatRequest::Close => self.close(own),
            SeatRequest::Admit { number, allow } => self.admit(own, number, allow, waits),
            SeatRequest::Answer { prompt, given } => self.answer(own, prompt, given),
            SeatRequest::Hint => self.hint(own),
            SeatRequest::Hurry { progress, seat } => self.hurry(own, progress, seat, waits),
            SeatRequest::SetAway(away) => {
                self.meta.seats[own].away = away;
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
        self.meta.announce(self.public_events(), by, text);
    }

    /// The game as it stands, with its secrets.
    fn game(&self) -> &GameOf<W> {
        self.session.as_ref().map_or(&self.first, Session::game)
    }

    fn public_events(&self) -> usize {
        self.history.count(Viewer::Spectator)
    }

    fn first_id(&self) -> u32 {
        first_prompt(self.meta.game_number)
    }

    fn progress(&self) -> u32 {
        self.first_id() + self.public_events() as u32
    }

    fn prompt(&self, seat: Seat) -> Option<Prompt<GameOf<W>>> {
        let is_present = self.is_playing() && !self.meta.seats[seat].away;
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
        !self.meta.is_waiting() && !self.meta.closed && !self.is_over()
    }

    fn is_finished(&self) -> bool {
        self.is_over() || self.meta.closed
    }

    fn is_over(&self) -> bool {
        self.session.as_ref().is_some_and(|session| session.outcome().is_some())
    }
}

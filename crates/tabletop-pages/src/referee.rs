//! One table with all its secrets: what people may do there, and what each may be shown.

mod moves;
mod seats;
mod storing;

use crate::error::{Result, conflict};
use crate::meta::Meta;
use crate::request::{Given, Request};
use crate::snapshot::{Delays, Drawable, GameSnapshot, Play, Player, Prompt, Snapshot};
use crate::stored::{Changes, Start, StoredAnswer};
use crate::{GameOf, WebGame, code::Code, deck::Wear};
use std::sync::Arc;
use tabletop::{Advice, Audience, Game, Seat, Viewer};
use tabletop_session::Session;
use tabletop_text::{Milestone, Narrator};

/// More than a seat can see events in a game, so prompts of different games have different ids.
const PROMPTS_PER_GAME: u32 = 1_000_000;

/// Gives a number that nobody can foresee.
pub type NewSeed = fn() -> u64;

type ActionOf<W> = <GameOf<W> as Game>::Action;
type EventOf<W> = <GameOf<W> as Game>::Event;

/// The referee of a table of any game.
pub trait Referee: Send {
    fn meta(&self) -> &Meta;
    fn status(&self) -> Status;
    /// The id of what the person at `seat` is asked. One who is away is asked nothing.
    fn prompt_id(&self, seat: Seat) -> Option<u32>;
    /// An answer must be for the seat's present prompt.
    fn apply(&mut self, request: Request, delays: Delays) -> Result<()>;
    /// Whether `given` is the `stored` answer again, as a client that got no reply sends it.
    fn is_repeat(&self, given: &Given, stored: &str) -> bool;
    /// What must be stored before anyone hears of it. It then counts as stored.
    fn take_changes(&mut self) -> Option<Changes>;
    fn snapshot(&self, viewer: Viewer, delays: Delays) -> Arc<dyn Snapshot>;
    /// The table's card file, with the powers as they are now.
    fn card_file(&self, start: &Start) -> Option<Vec<u8>>;
}

/// What pacing a table needs to know.
#[derive(Clone, Copy, Debug)]
pub struct Status {
    /// The game's number, and its count of public events.
    pub progress: (u32, usize),
    pub is_playing: bool,
    /// Whether the game is waiting for nobody who is present.
    pub is_bots_turn: bool,
    /// Whether a round's first turn began as the last round was scored.
    pub has_just_scored: bool,
}

pub(crate) struct GameReferee<W: WebGame> {
    code: Code,
    meta: Meta,
    first: GameOf<W>,
    session: Option<Session<GameOf<W>>>,
    events: Vec<(Audience, EventOf<W>)>,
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
        let is_playing = self.session.is_some() && !self.is_over();
        let mut seats = Seat::all(GameOf::<W>::SEATS);
        Status {
            progress: (self.meta.game_number, self.public_events().count()),
            is_playing,
            is_bots_turn: is_playing && seats.all(|seat| self.prompt(seat).is_none()),
            has_just_scored: self.public_events().next_back().is_some_and(|event| {
                let is_a_turn = matches!(W::Narrator::milestone(event), Some(Milestone::Turn(_)));
                is_a_turn && W::Narrator::begins_round(event)
            }),
        }
    }

    fn prompt_id(&self, seat: Seat) -> Option<u32> {
        self.prompt(seat).map(|prompt| prompt.id)
    }

    fn apply(&mut self, request: Request, delays: Delays) -> Result<()> {
        match request {
            Request::Sit { name, token } => self.sit(name, token),
            Request::AddBots { seat, bot } => self.add_bots(seat, &bot),
            Request::SetAway { seat, away } => {
                self.meta.seats[seat].away = away;
                Ok(())
            }
            Request::PlayAgain { after, reset } => self.play_again(after, reset),
            Request::Answer { seat, prompt, given } => self.answer(seat, prompt, &given),
            Request::Hint { seat } => self.hint(seat),
            Request::Hurry { seat } if delays.late && self.prompt(seat).is_none() => {
                self.play_bots()
            }
            Request::PlayBots => self.play_bots(),
            Request::Hurry { .. } => Err(conflict("nobody else's move is late")),
        }
    }

    fn is_repeat(&self, given: &Given, stored: &str) -> bool {
        match given {
            Given::Json(json) => {
                moves::read_json::<W>(json).ok() == serde_json::from_str(stored).ok()
            }
            // Typed words can be read only beside the view that they answered, which is gone.
            Given::Typed(_) => true,
        }
    }

    fn take_changes(&mut self) -> Option<Changes> {
        self.unstored_changes()
    }

    fn snapshot(&self, viewer: Viewer, delays: Delays) -> Arc<dyn Snapshot> {
        let seat = if let Viewer::Seat(seat) = viewer { Some(seat) } else { None };
        let play = self.session.as_ref().map(|session| Play {
            game_number: self.meta.game_number,
            score: session.score(),
            view: seat.map_or_else(|| session.game().spectator_view(), |seat| session.view(seat)),
            events: self.events.iter().filter(|(to, _)| viewer.sees(*to)).cloned().collect(),
            prompt: seat.and_then(|seat| self.prompt(seat)),
            ending: session.outcome().map(|outcome| {
                (outcome, W::DECK.map_or(Wear::Playable, |deck| (deck.wear)(session.game())))
            }),
        });
        let players = self.meta.seats.iter().map(|occupant| Player {
            name: occupant.name.clone(),
            bot: (!occupant.is_person()).then(|| occupant.player.clone()),
            is_free: occupant.is_free(),
            away: occupant.away,
        });
        let is_kept_waiting = seat.is_some_and(|seat| self.prompt_id(seat).is_none());
        Arc::new(Drawable::<W>(GameSnapshot {
            code: self.code,
            viewer,
            players: players.collect(),
            start: self
                .session
                .as_ref()
                .map_or(&self.first, |session| &session.header().game)
                .clone(),
            allows_hints: self.meta.allows_hints() && W::Narrator::roster().has_advisor(),
            is_seeded: self.meta.seed.is_some() && self.meta.game_number <= 1,
            play,
            delays: Delays { late: delays.late && is_kept_waiting, ..delays },
        }))
    }

    fn card_file(&self, start: &Start) -> Option<Vec<u8>> {
        (W::DECK?.file_after)(self.game(), start.card_file.as_deref()).ok()
    }
}

impl<W: WebGame> GameReferee<W> {
    /// The game as it stands, with its secrets.
    fn game(&self) -> &GameOf<W> {
        self.session.as_ref().map_or(&self.first, Session::game)
    }

    fn public_events(&self) -> impl DoubleEndedIterator<Item = &EventOf<W>> {
        Viewer::Spectator.filter(&self.events)
    }

    fn prompt(&self, seat: Seat) -> Option<Prompt<GameOf<W>>> {
        let question =
            self.session.as_ref()?.question(seat).filter(|_| !self.meta.seats[seat].away)?;
        let id = (self.meta.game_number - 1) * PROMPTS_PER_GAME + question.id as u32;
        Some(Prompt { id, wants_ready: question.wants_ready(), hint: self.hints[seat].clone() })
    }

    fn is_over(&self) -> bool {
        self.session.as_ref().is_some_and(|session| session.outcome().is_some())
    }
}

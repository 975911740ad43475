//! One table with all its secrets: what people may do there, and what each may be shown. Nothing
//! here waits or does I/O.

use super::meta::Meta;
use super::snapshot::{Delays, Play, Player, Prompt, Snapshot};
use crate::code::Code;
use crate::database::{Changes, StoredAnswer, StoredTable};
use crate::game::WebGame;
use crate::limits::GAMES_PER_TABLE;
use crate::refusal::{Refusal, Result};
use crate::token::TokenHash;
use anyhow::{anyhow, ensure};
use rand::{TryRng, rngs::SysRng};
use serde_json::Value;
use tabletop::record::Header;
use tabletop::{Advice, Audience, Seat, Viewer, apply_all, text::excerpt};
use tabletop_session::{Answer, Seating, Session};
use tabletop_text::{Names, Narrator};

/// More than a seat can see events in a game, so prompts of different games have different ids.
const PROMPTS_PER_GAME: u32 = 1_000_000;

/// An answer as a client sent it.
#[derive(Clone, Debug)]
pub(crate) enum Given {
    /// A move of the bot protocol, or `{"ready":true}`.
    Json(Value),
    /// A form's fields, which read like an answer at the console.
    Typed(String),
}

pub(super) struct Referee<G: WebGame> {
    code: Code,
    pub(super) meta: Meta,
    first: G,
    session: Option<Session<G>>,
    events: Vec<(Audience, G::Event)>,
    /// By seat, the hint for its present prompt, if it has asked.
    hints: Vec<Option<Advice<G::Action>>>,
    saved: Saved,
    unsaved_answer: Option<StoredAnswer>,
}

/// What the database has.
struct Saved {
    table_id: i64,
    meta: Meta,
    lines: usize,
    finished: bool,
}

impl<G: WebGame> Referee<G> {
    /// Replays what is stored. Its errors may quote secrets.
    pub(super) fn restore(code: Code, stored: StoredTable) -> anyhow::Result<Self> {
        let meta: Meta = serde_json::from_str(&stored.row.meta)?;
        ensure!(meta.seats.len() == G::SEATS, "it has {} seats", meta.seats.len());
        ensure!(meta.game_number <= GAMES_PER_TABLE, "it is at game {}", meta.game_number);
        let first = G::first(&stored.start).map_err(|refusal| anyhow!(refusal.why))?;
        let saved = Saved {
            table_id: stored.id,
            meta: meta.clone(),
            lines: stored.lines.len(),
            finished: stored.row.finished,
        };
        let (events, hints) = (Vec::new(), vec![None; G::SEATS]);
        let mut referee =
            Self { code, meta, first, session: None, events, hints, saved, unsaved_answer: None };
        if referee.meta.game_number == 0 {
            return Ok(referee);
        }

        let mut record = String::new();
        for (expected, (number, line)) in (0..).zip(&stored.lines) {
            ensure!(*number == expected, "line {expected} of its record is missing");
            record.extend([line, "\n"]);
        }
        let session = Session::<G>::resume(record.as_bytes(), G::roster())?;
        ensure!(session.outcome().is_some() == stored.row.finished, "its record is cut short");
        referee.events = apply_all(&mut session.header().game.clone(), session.moves())?;
        referee.session = Some(session.with_score(referee.meta.earlier.clone()));
        for StoredAnswer { seat, prompt, answer } in stored.answers {
            if referee.prompt_id(Seat::new(seat)) == Some(prompt) {
                let answer: Answer<G::Action> = serde_json::from_str(&answer)?;
                referee.submit(Seat::new(seat), answer).map_err(|refusal| anyhow!(refusal.why))?;
            }
        }
        Ok(referee)
    }

    /// What must be committed before anyone hears of it. It then counts as saved.
    pub(super) fn take_changes(&mut self) -> Option<Changes> {
        let finished = self.is_over();
        let mut lines = Vec::new();
        if let Some(session) = self.session.as_ref().filter(|_| !self.saved.finished || !finished) {
            let new = session.record_lines(self.saved.lines).chain(session.result_line());
            lines.extend(
                (self.saved.lines as u32..).zip(new.map(|line| line.trim_end().to_owned())),
            );
        }
        let row = (self.meta != self.saved.meta || finished != self.saved.finished).then(|| {
            self.saved.meta = self.meta.clone();
            self.meta.row(G::NAME, finished)
        });
        (self.saved.lines, self.saved.finished) = (self.saved.lines + lines.len(), finished);
        let (table_id, game_number, answer) =
            (self.saved.table_id, self.meta.game_number, self.unsaved_answer.take());
        let changed = row.is_some() || answer.is_some() || !lines.is_empty();
        changed.then_some(Changes { table_id, row, answer, game_number, lines })
    }

    pub(super) fn snapshot(&self, viewer: Viewer, delays: Delays) -> Snapshot<G> {
        let seat = if let Viewer::Seat(seat) = viewer { Some(seat) } else { None };
        let play = self.session.as_ref().map(|session| Play {
            game_number: self.meta.game_number,
            score: session.score(),
            view: seat.map_or_else(|| session.game().spectator_view(), |seat| session.view(seat)),
            events: self.events.iter().filter(|(to, _)| viewer.sees(*to)).cloned().collect(),
            prompt: seat.and_then(|seat| self.prompt(seat)),
            ending: session.outcome().map(|outcome| (outcome, session.game().wear())),
        });
        let players = self.meta.seats.iter().map(|occupant| Player {
            name: occupant.name.clone(),
            bot: (!occupant.is_person()).then(|| occupant.player.clone()),
            is_free: occupant.is_free(),
            away: occupant.away,
        });
        let is_kept_waiting = seat.is_some_and(|seat| self.prompt_id(seat).is_none());
        Snapshot {
            code: self.code,
            viewer,
            players: players.collect(),
            start: self
                .session
                .as_ref()
                .map_or(&self.first, |session| &session.header().game)
                .clone(),
            allows_hints: self.meta.allows_hints(),
            is_seeded: self.meta.seed.is_some() && self.meta.game_number <= 1,
            play,
            delays: Delays { late: delays.late && is_kept_waiting, ..delays },
        }
    }

    /// The game as it stands, with its secrets.
    pub(super) fn game(&self) -> &G {
        self.session.as_ref().map_or(&self.first, Session::game)
    }

    pub(super) fn sit(&mut self, name: Option<String>, token: TokenHash) -> Result<Seat> {
        let seat = self.meta.sit(name, token, &self.default_names()?)?;
        self.begin_if_full().map(|()| seat)
    }

    /// Gives a bot the free `seat`, or every free seat.
    pub(super) fn add_bots(&mut self, seat: Option<Seat>, bot: &str) -> Result<()> {
        let roster = G::roster();
        let bot = roster.find(bot).map_err(Refusal::invalid)?;
        let is_wanted =
            |at: &Seat| seat.is_none_or(|seat| seat == *at) && self.meta.seats[*at].is_free();
        let seats: Vec<_> = Seat::all(G::SEATS).filter(is_wanted).collect();
        if seats.is_empty() {
            return Err(Refusal::conflict("that seat is not free"));
        }
        seats.into_iter().for_each(|seat| self.meta.seats[seat].player = bot.into());
        self.begin_if_full()
    }

    /// Begins the game after game `after`. If that has been done, this does nothing.
    pub(super) fn play_again(&mut self, after: Option<u32>, reset: bool) -> Result<()> {
        if after.is_some_and(|after| after < self.meta.game_number) {
            return Ok(());
        }
        let Some(session) = self.session.as_ref().filter(|_| self.is_over()) else {
            return Err(Refusal::conflict("this game is not over"));
        };
        if self.meta.game_number >= GAMES_PER_TABLE {
            let why = format!("a table may have {GAMES_PER_TABLE} games at most; make a new one");
            return Err(Refusal::conflict(why));
        }
        let next = session.game().next().filter(|_| !reset).unwrap_or_else(|| self.first.clone());
        self.begin(next, system_seed()?)
    }

    /// Takes the answer to the seat's present prompt.
    pub(super) fn answer(&mut self, seat: Seat, prompt: u32, given: &Given) -> Result<()> {
        let view = self.session.as_ref().ok_or_else(not_asked)?.view(seat);
        let answer = match given {
            Given::Json(json) => read_json::<G>(json)?,
            Given::Typed(typed) if typed == "ready" => Answer::Ready,
            Given::Typed(typed) => {
                Answer::Move(self.narrator(seat)?.parse(&view, typed).map_err(Refusal::invalid)?)
            }
        };
        self.submit(seat, answer)?;
        let answer = serde_json::json!(answer).to_string();
        self.unsaved_answer = Some(StoredAnswer { seat: seat.index() as u8, prompt, answer });
        // Before a round, how soon play goes on must not show whether a bot has a move to make.
        if !(self.is_before_a_round() && self.has_bots()) {
            self.advance_without_bots()?;
        }
        Ok(())
    }

    /// Works out a hint, which the seat's snapshot then has.
    pub(super) fn hint(&mut self, seat: Seat) -> Result<()> {
        if !self.meta.allows_hints() {
            return Err(Refusal::forbidden("this table was made without hints"));
        }
        if self.hints[seat].is_none() {
            let advice = self.session.as_mut().and_then(|session| session.hint(seat));
            self.hints[seat] = Some(advice.ok_or_else(not_asked)?);
        }
        Ok(())
    }

    /// Plays until something public happens. The advisor moves for each person who is asked.
    pub(super) fn play_bots(&mut self) -> Result<()> {
        let before = self.public_events().count();
        while self.public_events().count() == before && !self.is_over() {
            for seat in Seat::all(G::SEATS) {
                if let Some(session) = self.session.as_mut().filter(|s| s.question(seat).is_some())
                {
                    let answer =
                        session.hint(seat).map_or(Answer::Ready, |advice| advice.action.into());
                    self.submit(seat, answer)?;
                }
            }
            if !self.advance()? {
                return Err(Refusal::damaged(self.code, "nobody has a move"));
            }
        }
        self.advance_without_bots()
    }

    /// Whether the game is waiting for nobody who is present.
    pub(super) fn is_bots_turn(&self) -> bool {
        self.is_playing() && Seat::all(G::SEATS).all(|seat| self.prompt_id(seat).is_none())
    }

    pub(super) fn is_playing(&self) -> bool {
        self.session.is_some() && !self.is_over()
    }

    pub(super) fn has_bots(&self) -> bool {
        self.meta.seats.iter().any(|seat| !seat.is_person() || seat.away)
    }

    pub(super) fn public_events(&self) -> impl DoubleEndedIterator<Item = &G::Event> {
        Viewer::Spectator.filter(&self.events)
    }

    /// The id of what the person at `seat` is asked. One who is away is asked nothing.
    pub(super) fn prompt_id(&self, seat: Seat) -> Option<u32> {
        self.prompt(seat).map(|prompt| prompt.id)
    }

    fn prompt(&self, seat: Seat) -> Option<Prompt<G>> {
        let question =
            self.session.as_ref()?.question(seat).filter(|_| !self.meta.seats[seat].away)?;
        let id = (self.meta.game_number - 1) * PROMPTS_PER_GAME + question.id as u32;
        Some(Prompt { id, wants_ready: question.wants_ready(), hint: self.hints[seat].clone() })
    }

    fn is_over(&self) -> bool {
        self.session.as_ref().is_some_and(|session| session.outcome().is_some())
    }

    fn is_before_a_round(&self) -> bool {
        self.game().simultaneous_view(Seat::new(0)).is_some()
    }

    fn submit(&mut self, seat: Seat, answer: Answer<G::Action>) -> Result<()> {
        let session = self.session.as_mut().ok_or_else(not_asked)?;
        session.submit(seat, answer).map_err(Refusal::invalid)?;
        self.hints[seat] = None;
        Ok(())
    }

    /// Makes one move, if the game is not waiting for a person.
    fn advance(&mut self) -> Result<bool> {
        let Some(session) = &mut self.session else { return Ok(false) };
        let step = session.advance().map_err(|why| Refusal::damaged(self.code, why))?;
        Ok(step.map(|step| self.events.extend(step.events)).is_some())
    }

    /// Makes chance's moves, and those that people have given.
    fn advance_without_bots(&mut self) -> Result<()> {
        let is_bots = |this: &Self| matches!(this.game().turn(), tabletop::Turn::Seat(seat) if !this.meta.seats[seat].is_person());
        while !is_bots(self) && self.advance()? {}
        Ok(())
    }

    fn begin_if_full(&mut self) -> Result<()> {
        match self.meta.free_seat() {
            Some(_) => Ok(()),
            None => self.begin(self.first.clone(), self.meta.seed.map_or_else(system_seed, Ok)?),
        }
    }

    fn begin(&mut self, game: G, seed: u64) -> Result<()> {
        let names = self.meta.complete_names(&self.default_names()?)?;
        let players = self.meta.seats.iter().map(|seat| &seat.player);
        let seating = Seating::new(G::roster(), players).and_then(|seating| seating.named(names));
        let session = Session::new(game, seed, seating.map_err(Refusal::invalid)?);
        self.meta.earlier = self.session.as_ref().map(Session::score).unwrap_or_default();
        self.session = Some(session.with_score(self.meta.earlier.clone()));
        self.meta.game_number += 1;
        (self.events, self.saved.lines) = (Vec::new(), 0);
        self.advance_without_bots()
    }

    fn default_names(&self) -> Result<Names> {
        G::Narrator::names_in(&Header::new(self.first.clone())).map_err(Refusal::invalid)
    }

    fn narrator(&self, seat: Seat) -> Result<G::Narrator> {
        let header = self.session.as_ref().ok_or_else(not_asked)?.header();
        let mut narrator = G::Narrator::new(header, seat.into()).map_err(Refusal::invalid)?;
        Viewer::Seat(seat).filter(&self.events).for_each(|event| narrator.observe(event));
        Ok(narrator)
    }
}

pub(super) fn read_json<G: WebGame>(json: &Value) -> Result<Answer<G::Action>> {
    if *json == serde_json::json!({"ready": true}) {
        return Ok(Answer::Ready);
    }
    serde_json::from_value(json.clone())
        .map(Answer::Move)
        .map_err(|why| Refusal::invalid(excerpt(&format!("that is not a move: {why}"), 200)))
}

fn not_asked() -> Refusal {
    Refusal::conflict("you have no move to make now")
}

/// Each game has a seed of its own, as a finished game's record gives its seed away.
fn system_seed() -> Result<u64> {
    let status = axum::http::StatusCode::SERVICE_UNAVAILABLE;
    SysRng.try_next_u64().map_err(|why| Refusal::new(status, format!("no random numbers: {why}")))
}

//! All that one viewer may know of a table. Pages and JSON are made from this and nothing else.

use crate::error::{Result, damaged, invalid};
use crate::{GameOf, WebGame, code::Code, deck::Wear, fields::Fields, html, json, links::Links};
use maud::Markup;
use std::any::Any;
use tabletop::{Advice, Audience, Game, Outcome, Seat, Viewer, record::Recorded};
use tabletop_session::{RecordedSeries, Review, Score};
use tabletop_text::Narrator;

/// One viewer's snapshot of a table of any game.
pub trait Snapshot: Any + Send + Sync {
    fn is_same_as(&self, other: &dyn Snapshot) -> bool;
    /// How many games are over. Only those may be shown whole.
    fn finished_games(&self) -> u32;
    fn page(&self, links: &Links) -> Markup;
    /// The part of the page that changes.
    fn live_part(&self, links: &Links) -> Markup;
    fn json(&self) -> String;
    /// A finished game from its `record`, at the step that the `query` names.
    fn replay(&self, links: &Links, number: u32, record: &str, query: &Fields) -> Result<Markup>;
    /// The viewer's choices in a finished game: a page, or JSON if there are no `links`.
    fn review(&self, links: Option<&Links>, number: u32, record: &str) -> Result<String>;
}

pub(crate) type SnapshotOf<W> = GameSnapshot<GameOf<W>>;

/// A snapshot with the game that draws it.
pub(crate) struct Drawable<W: WebGame>(pub(crate) SnapshotOf<W>);

/// A viewer is sent a snapshot only when it differs from their last. So whether they are sent
/// anything depends on no secret either.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct GameSnapshot<G: Game> {
    pub(crate) code: Code,
    pub(crate) viewer: Viewer,
    pub(crate) players: Vec<Player>,
    /// The present game before its first move: its rules and its deck.
    pub(crate) start: G,
    pub(crate) allows_hints: bool,
    /// Whether the table's maker chose this game's seed, and so could know its secrets.
    pub(crate) is_seeded: bool,
    /// `None` while seats are free.
    pub(crate) play: Option<Play<G>>,
    pub(crate) delays: Delays,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Player {
    pub(crate) name: Option<String>,
    /// The kind of bot, or `None` for a person's seat.
    pub(crate) bot: Option<String>,
    pub(crate) is_free: bool,
    pub(crate) away: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Play<G: Game> {
    pub(crate) game_number: u32,
    pub(crate) score: Score,
    pub(crate) view: G::View,
    pub(crate) events: Vec<(Audience, G::Event)>,
    pub(crate) prompt: Option<Prompt<G>>,
    pub(crate) ending: Option<(Outcome, Wear)>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Prompt<G: Game> {
    pub(crate) id: u32,
    pub(crate) wants_ready: bool,
    pub(crate) hint: Option<Advice<G::Action>>,
}

/// What is holding the game up. It never says who.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Delays {
    /// Nothing public has happened for so long that a bot may make the move.
    pub late: bool,
    /// A bot's move could not be stored, and will be tried again.
    pub cannot_store: bool,
}

impl<G: Game> GameSnapshot<G> {
    pub(crate) fn seat(&self) -> Option<Seat> {
        match self.viewer {
            Viewer::Seat(seat) => Some(seat),
            _ => None,
        }
    }

    pub(crate) fn finished_games(&self) -> u32 {
        self.play.as_ref().map_or(0, |play| play.game_number - u32::from(play.ending.is_none()))
    }
}

impl<W: WebGame> Drawable<W> {
    fn read(&self, record: &str) -> Result<Recorded<GameOf<W>>> {
        let series = RecordedSeries::read(record.as_bytes());
        Ok(series.map_err(|why| damaged(self.0.code, why))?.last)
    }
}

impl<W: WebGame> Snapshot for Drawable<W> {
    fn is_same_as(&self, other: &dyn Snapshot) -> bool {
        (other as &dyn Any).downcast_ref().is_some_and(|other: &Self| other.0 == self.0)
    }

    fn finished_games(&self) -> u32 {
        self.0.finished_games()
    }

    fn page(&self, links: &Links) -> Markup {
        html::table::<W>(links, &self.0)
    }

    fn live_part(&self, links: &Links) -> Markup {
        html::live_part::<W>(links, &self.0)
    }

    fn json(&self) -> String {
        json::table::<W>(&self.0)
    }

    fn replay(&self, links: &Links, number: u32, record: &str, query: &Fields) -> Result<Markup> {
        let step = query.get("step", "a number")?.unwrap_or(1);
        let seen_by = query.get("as", "a seat's number")?.map(Seat::new);
        if seen_by.is_some_and(|seat| seat.index() >= self.0.players.len()) {
            return Err(invalid("there is no such seat"));
        }
        Ok(html::replay::<W>(links, &self.0, number, &self.read(record)?, step, seen_by))
    }

    fn review(&self, links: Option<&Links>, number: u32, record: &str) -> Result<String> {
        let (code, roster) = (self.0.code, W::Narrator::roster());
        let seat = self.0.seat().filter(|_| roster.has_advisor());
        let seat = seat.ok_or_else(|| invalid("this game has no advisor to judge your choices"))?;
        let game = self.read(record)?;
        let review = Review::<W::Narrator>::new(&game.header, &game.moves, seat, &roster)
            .map_err(|why| damaged(code, why))?;
        Ok(match links {
            Some(links) => html::review(links, code, number, seat, &review).into_string(),
            None => json::review(&review),
        })
    }
}

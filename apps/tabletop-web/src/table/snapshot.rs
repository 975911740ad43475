//! All that one viewer may know of a table. Pages and JSON are made from this and nothing else.

use crate::code::Code;
use crate::game::Wear;
use tabletop::{Advice, Audience, Game, Outcome, Seat, Viewer};
use tabletop_session::Score;

/// A viewer is sent a snapshot only when it differs from their last. So whether they are sent
/// anything depends on no secret either.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Snapshot<G: Game> {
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
pub(crate) struct Delays {
    /// Nothing public has happened for so long that a bot may make the move.
    pub(crate) late: bool,
    /// A bot's move could not be stored, and will be tried again.
    pub(crate) cannot_store: bool,
}

impl<G: Game> Snapshot<G> {
    pub(crate) fn seat(&self) -> Option<Seat> {
        match self.viewer {
            Viewer::Seat(seat) => Some(seat),
            _ => None,
        }
    }

    /// How many games are over. Only those may be shown whole.
    pub(crate) fn finished_games(&self) -> u32 {
        self.play.as_ref().map_or(0, |play| play.game_number - u32::from(play.ending.is_none()))
    }
}

//! All that one viewer may know of a table. Pages and JSON are made from this and nothing else.

use crate::{code::Code, deck::Wear, log_view::LogView, room::News};
use tabletop::{Advice, Game, Seat, Viewer};
use tabletop_session::Score;

/// A viewer is sent a snapshot only when it differs from their last. So whether they are sent
/// anything depends on no secret either.
#[derive(PartialEq)]
pub(crate) struct GameSnapshot<G: Game> {
    pub(crate) code: Code,
    pub(crate) viewer: Viewer,
    pub(crate) players: Vec<Player>,
    pub(crate) maker: Option<Seat>,
    /// The present game before its first move: its rules and its deck.
    pub(crate) start: G,
    pub(crate) allows_hints: bool,
    /// Whether the table's maker chose this game's seed, and so could know its secrets.
    pub(crate) is_seeded: bool,
    pub(crate) is_closed: bool,
    /// Whether no round of this game is complete.
    pub(crate) is_first_round: bool,
    pub(crate) game_number: u32,
    pub(crate) finished_games: u32,
    pub(crate) score: Score,
    /// `None` while seats are free.
    pub(crate) play: Option<Play<G>>,
    /// The game before, until the viewer goes on from it.
    pub(crate) kept_result: Option<(LogView<G>, Score)>,
    /// It changes whenever something public happens in a game.
    pub(crate) progress: u32,
    pub(crate) delays: Delays,
    /// The seats that the viewer may now leave to a bot.
    pub(crate) replaceable: Vec<Seat>,
    /// Each request for a seat, by its number.
    pub(crate) askers: Vec<(u32, Seat)>,
    pub(crate) news: Vec<News>,
    pub(crate) deck_notes: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Player {
    /// As in a record.
    pub(crate) name: Option<String>,
    /// As it was typed.
    pub(crate) shown_name: Option<String>,
    /// The kind of bot, or `None` for a person's seat.
    pub(crate) bot: Option<String>,
    pub(crate) is_free: bool,
    pub(crate) away: bool,
}

#[derive(PartialEq)]
pub(crate) struct Play<G: Game> {
    pub(crate) log: LogView<G>,
    pub(crate) view: G::View,
    pub(crate) prompt: Option<Prompt<G>>,
    /// Of the deck, once the game is over.
    pub(crate) wear: Option<Wear>,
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
        self.viewer.seat()
    }

    /// What to call a seat in a sentence.
    pub(crate) fn name(&self, seat: Seat) -> &str {
        self.players[seat].shown_name.as_deref().unwrap_or("a bot")
    }

    /// Who played an earlier game. One who has gone, or has another name, is as its record has them.
    pub(crate) fn players_in(&self, seen: &LogView<G>) -> Vec<Player> {
        let Some(names) = &seen.header().names else { return self.players.clone() };
        let player = |(now, then): (&Player, &String)| match now.name.as_ref() == Some(then) {
            true => Player { away: false, ..now.clone() },
            false => Player::default(),
        };
        self.players.iter().zip(names).map(player).collect()
    }
}

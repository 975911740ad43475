//! All that one viewer may know of a table. Pages and JSON are made from this and nothing else.

use crate::lineup::{Lineups, Person};
use crate::room::{Membership, News};
use crate::{code::Code, deck::Wear, log_view::LogView};
use tabletop::{Advice, Game, Seat};

/// A viewer is sent a snapshot only when it differs from their last. So whether they are sent
/// anything depends on no secret either.
#[derive(PartialEq)]
pub(crate) struct GameSnapshot<G: Game> {
    pub(crate) table: TableView,
    /// The present game before its first move: its rules and its deck.
    pub(crate) start: G,
    /// `None` while seats are free.
    pub(crate) play: Option<Play<G>>,
}

/// The part that is the same in any game.
#[derive(PartialEq)]
pub struct TableView {
    pub(crate) code: Code,
    pub game: &'static str,
    /// The viewer's.
    pub(crate) seat: Option<Seat>,
    pub(crate) players: Vec<Player>,
    pub(crate) maker: Option<Seat>,
    pub(crate) allows_hints: bool,
    /// Whether the table's maker chose this game's seed, and so could know its secrets.
    pub(crate) is_seeded: bool,
    pub(crate) is_closed: bool,
    /// Whether no round of this game is complete.
    pub(crate) is_first_round: bool,
    pub(crate) game_number: u32,
    /// Only these may be shown whole.
    pub finished_games: u32,
    /// With the score of every finished game.
    pub(crate) lineups: Lineups,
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
    pub(crate) person: Person,
    /// As in a record.
    pub(crate) name: Option<String>,
    /// As it was typed.
    pub(crate) shown_name: Option<String>,
    /// The kind of bot, or `None` for a person's seat.
    pub(crate) bot: Option<String>,
    pub(crate) is_free: bool,
    pub(crate) away: bool,
    /// Whether another browser has been let in, and has the seat from the next deal.
    pub(crate) is_promised: bool,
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

impl TableView {
    /// What to call a seat in a sentence.
    pub(crate) fn name(&self, seat: Seat) -> &str {
        self.players[seat].shown_name.as_deref().unwrap_or("a bot")
    }

    /// Who someone with this `membership` is, or was, at the table.
    pub fn person(&self, membership: Membership) -> Option<Person> {
        match membership {
            Membership::Seated(seat) | Membership::Displaced(seat) => {
                Some(self.players[seat].person)
            }
            Membership::Departed(_, person) => person,
            _ => None,
        }
    }
}

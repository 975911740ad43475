//! All that one viewer may know of a table. Pages and JSON are made from this and nothing else.

use crate::error::{Result, invalid};
use crate::history::Story;
pub use crate::history::viewers;
use crate::meta::{News, Standing};
use crate::{GameOf, WebGame, code::Code, deck::Wear, fields::Fields, html, json};
use crate::{finished::FinishedGame, stored::StoredGame, visitor::Visitor};
use maud::Markup;
use std::any::Any;
use tabletop::{Advice, Game, Seat, Viewer};
use tabletop_session::Score;

/// One viewer's snapshot of a table of any game.
pub trait Snapshot: Any + Send + Sync {
    fn is_same_as(&self, other: &dyn Snapshot) -> bool;
    /// How many games are over. Only those may be shown whole.
    fn finished_games(&self) -> u32;
    fn page(&self, visitor: &Visitor) -> Markup;
    /// The part of the page that changes.
    fn live_part(&self, visitor: &Visitor) -> Markup;
    fn json(&self, standing: Standing) -> String;
    /// A finished game, at the step that the `query` names.
    fn replay(&self, visitor: &Visitor, game: Numbered, query: &Fields) -> Result<Markup>;
    /// The viewer's choices in a finished game: the page that the `query` names, or with no
    /// `visitor` all of them as JSON.
    fn review(&self, visitor: Option<&Visitor>, game: Numbered, query: &Fields) -> Result<String>;
}

/// A table's game, with its number.
pub type Numbered<'a> = (u32, &'a StoredGame);

pub(crate) type SnapshotOf<W> = GameSnapshot<GameOf<W>>;

/// A snapshot with the game that draws it.
pub(crate) struct Drawable<W: WebGame>(pub(crate) SnapshotOf<W>);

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
    pub(crate) kept_result: Option<(Story<G>, Score)>,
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
    pub(crate) story: Story<G>,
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
        match self.viewer {
            Viewer::Seat(seat) => Some(seat),
            _ => None,
        }
    }

    /// What to call a seat in a sentence.
    pub(crate) fn name(&self, seat: Seat) -> &str {
        self.players[seat].shown_name.as_deref().unwrap_or("a bot")
    }

    /// Who played an earlier game. One who has gone, or has another name, is as its record has them.
    pub(crate) fn players_in(&self, story: &Story<G>) -> Vec<Player> {
        let Some(names) = &story.names else { return self.players.clone() };
        let player = |(now, then): (&Player, &String)| match now.name.as_ref() == Some(then) {
            true => Player { away: false, ..now.clone() },
            false => Player::default(),
        };
        self.players.iter().zip(names).map(player).collect()
    }
}

impl<W: WebGame> Snapshot for Drawable<W> {
    fn is_same_as(&self, other: &dyn Snapshot) -> bool {
        (other as &dyn Any).downcast_ref().is_some_and(|other: &Self| other.0 == self.0)
    }

    fn finished_games(&self) -> u32 {
        self.0.finished_games
    }

    fn page(&self, visitor: &Visitor) -> Markup {
        html::TablePage::<W> { visitor, table: &self.0 }.whole()
    }

    fn live_part(&self, visitor: &Visitor) -> Markup {
        html::TablePage::<W> { visitor, table: &self.0 }.live_part()
    }

    fn json(&self, standing: Standing) -> String {
        json::table::<W>(&self.0, standing)
    }

    fn replay(&self, visitor: &Visitor, game: Numbered, query: &Fields) -> Result<Markup> {
        html::ReplayPage::<W>::at(&visitor.links, &self.0).replay(&FinishedGame::read(game)?, query)
    }

    fn review(&self, visitor: Option<&Visitor>, game: Numbered, query: &Fields) -> Result<String> {
        let game = FinishedGame::<W>::read(game)?;
        let seat = self.0.seat().ok_or_else(|| invalid("only a player has choices to review"))?;
        let review = game.review(seat)?;
        let Some(visitor) = visitor else {
            return Ok(json::review(&review, game.stand_ins_for(seat)));
        };
        let shown = query.get("choice", "a number")?.unwrap_or(1);
        let page = html::ReplayPage::<W>::at(&visitor.links, &self.0);
        Ok(page.review(&game, seat, &review, shown).into_string())
    }
}

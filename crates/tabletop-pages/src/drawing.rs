//! Pages and JSON from one viewer's snapshot, whichever game it is of.

use crate::error::{Result, damaged, invalid};
use crate::html::{replay::ReplayPage, table::TablePage};
use crate::snapshot::GameSnapshot;
use crate::{GameOf, WebGame, fields::Fields, finished::FinishedGame, json, room::Membership};
use crate::{stored::StoredGame, visitor::Visitor};
use maud::Markup;
use std::any::Any;

/// One viewer's snapshot of a table of any game.
pub trait Snapshot: Any + Send + Sync {
    fn is_same_as(&self, other: &dyn Snapshot) -> bool;
    /// How many games are over. Only those may be shown whole.
    fn finished_games(&self) -> u32;
    fn page(&self, visitor: &Visitor) -> Markup;
    /// The part of the page that changes.
    fn live_part(&self, visitor: &Visitor) -> Markup;
    fn json(&self, membership: Membership) -> String;
    /// A finished game, at the step that the `query` names.
    fn replay(&self, visitor: &Visitor, game: Numbered, query: &Fields) -> Result<Markup>;
    /// The viewer's choices in a finished game: the page that the `query` names, or with no
    /// `visitor` all of them as JSON.
    fn review(&self, visitor: Option<&Visitor>, game: Numbered, query: &Fields) -> Result<String>;
}

/// A table's game, with its number.
pub type Numbered<'a> = (u32, &'a StoredGame);

/// A snapshot with the game that draws it.
pub(crate) struct Drawable<W: WebGame>(pub(crate) GameSnapshot<GameOf<W>>);

impl<W: WebGame> Snapshot for Drawable<W> {
    fn is_same_as(&self, other: &dyn Snapshot) -> bool {
        (other as &dyn Any).downcast_ref().is_some_and(|other: &Self| other.0 == self.0)
    }

    fn finished_games(&self) -> u32 {
        self.0.finished_games
    }

    fn page(&self, visitor: &Visitor) -> Markup {
        TablePage::<W> { visitor, table: &self.0 }.whole()
    }

    fn live_part(&self, visitor: &Visitor) -> Markup {
        TablePage::<W> { visitor, table: &self.0 }.live_part()
    }

    fn json(&self, membership: Membership) -> String {
        json::table::<W>(&self.0, membership)
    }

    fn replay(&self, visitor: &Visitor, game: Numbered, query: &Fields) -> Result<Markup> {
        let game = FinishedGame::read(game.0, game.1).map_err(damaged)?;
        ReplayPage::<W>::at(&visitor.links, &self.0).replay(&game, query)
    }

    fn review(&self, visitor: Option<&Visitor>, game: Numbered, query: &Fields) -> Result<String> {
        let game = FinishedGame::read(game.0, game.1).map_err(damaged)?;
        let seat = self.0.seat().ok_or_else(|| invalid("only a player has choices to review"))?;
        let review = game.review(seat)?;
        let Some(visitor) = visitor else {
            return Ok(json::review(&review, game.stand_ins_for(seat)));
        };
        let shown = query.get("choice", "a number")?.unwrap_or(1);
        let page = ReplayPage::<W>::at(&visitor.links, &self.0);
        Ok(page.review(&game, seat, &review, shown).into_string())
    }
}

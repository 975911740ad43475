//! Pages and JSON from one viewer's snapshot, whichever game it is of.

use crate::snapshot::{GameSnapshot, TableView};
use crate::{GameOf, WebGame, html::table::TablePage, json, room::Membership, visitor::Visitor};
use maud::Markup;
use std::any::Any;

/// One viewer's snapshot of a table of any game.
pub trait Snapshot: Any + Send + Sync {
    fn table(&self) -> &TableView;
    fn is_same_as(&self, other: &dyn Snapshot) -> bool;
    fn page(&self, visitor: &Visitor) -> Markup;
    /// The part of the page that changes.
    fn live_part(&self, visitor: &Visitor) -> Markup;
    fn json(&self, membership: Membership) -> String;
}

/// A snapshot with the game that draws it.
pub(crate) struct Drawable<W: WebGame>(pub(crate) GameSnapshot<GameOf<W>>);

impl<W: WebGame> Snapshot for Drawable<W> {
    fn table(&self) -> &TableView {
        &self.0.table
    }

    fn is_same_as(&self, other: &dyn Snapshot) -> bool {
        (other as &dyn Any).downcast_ref().is_some_and(|other: &Self| other.0 == self.0)
    }

    fn page(&self, visitor: &Visitor) -> Markup {
        TablePage::<W>::new(visitor, &self.0).whole()
    }

    fn live_part(&self, visitor: &Visitor) -> Markup {
        TablePage::<W>::new(visitor, &self.0).live_part()
    }

    fn json(&self, membership: Membership) -> String {
        json::table::<W>(&self.0, membership)
    }
}

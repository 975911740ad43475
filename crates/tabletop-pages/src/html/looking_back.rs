//! What a replay and a review have in common.

use super::layout::{page, top_bar};
use super::{log::log, parts::tool};
use crate::finished::{FinishedGame, LookBack};
use crate::{GameOf, Scene, WebGame};
use maud::{Markup, html};
use tabletop_text::Narrator;

pub(crate) struct PastPage<'a, W: WebGame> {
    pub(crate) asked: &'a LookBack<'a>,
    pub(crate) game: FinishedGame<GameOf<W>>,
}

impl<W: WebGame> PastPage<'_, W> {
    /// A link to the table, or to something under it.
    pub(super) fn link(&self, rest: &str) -> String {
        let links = &self.asked.visitor.links;
        match self.asked.table {
            Some(table) => links.table(table.code, rest),
            None => links.to(format_args!("/record{rest}")),
        }
    }

    pub(super) fn link_to_game(&self, number: u32) -> String {
        self.link(&format!("/games/{number}"))
    }

    /// A page with a moment of the game on the board.
    pub(super) fn with_board(&self, heading: &str, scene: &Scene<W>, panel: Markup) -> Markup {
        let (links, title) =
            (&self.asked.visitor.links, format!("{heading} · {}", W::Narrator::TITLE));
        let tools = html! {
            (tool("log", "scroll", "Log"))
            @if self.asked.table.is_some() { a.button.quiet href=(self.link("")) { "Back to the table" } }
        };
        let body = html! {
            div #page .screen data-title=(title) {
                (top_bar(links, heading, tools))
                main #game .play.replay {
                    (W::board(scene))
                    div #side .side {
                        section #panel .sheet.panel aria-labelledby="status" { (panel) }
                        (log(scene, &[], false))
                    }
                }
            }
        };
        page(links, &title, body)
    }
}

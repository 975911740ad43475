//! A finished game, a move at a time, with every secret shown or as one seat saw it.

use super::TablePage;
use super::layout::{page, top_bar};
use super::parts::{icon, tool};
use crate::{GameOf, Scene, WebGame, finished::FinishedGame};
use maud::{Markup, html};
use tabletop::{Interactive, Seat, Viewer};
use tabletop_text::Narrator;

impl<W: WebGame> TablePage<'_, W> {
    /// The game after `step` moves.
    pub(crate) fn replay(
        &self,
        game: &FinishedGame<W>,
        step: usize,
        seen_by: Option<Seat>,
    ) -> Markup {
        let last = game.move_count();
        let step = step.max(1).min(last);
        let viewer = seen_by.map_or(Viewer::Referee, Viewer::Seat);
        let told_before = game.story(step.saturating_sub(1), viewer).len;
        let story = game.story(step, viewer);
        let players = self.table.players_in(&story);
        let mut scene = Scene::<W>::new(&story, &players, viewer);
        scene.own = seen_by.or(self.table.seat());

        let address = |number: u32| self.link(&format!("/games/{number}"));
        let as_seat = seen_by.map(|seat| format!("&as={}", seat.index())).unwrap_or_default();
        // At either end a link leads to the same step, so that the focus has somewhere to stay.
        let go = |id: &str, label: &str, to: usize| {
            html! {
                a.button id=(id) href={ (address(game.number)) "?step=" (to) (as_seat) } aria-label=(label)
                    aria-disabled=[(to == step).then_some("true")] { (icon(format_args!("go-{id}"))) }
            }
        };
        let panel = html! {
            p #latest .latest tabindex="0" {
                @for logged in scene.log.iter().filter(|logged| logged.number >= told_before) { (scene.tell(logged)) }
            }
            h2 #status { "Game " (game.number) ", move " (step) " of " (last) }
            nav #steps .steps aria-label="Replay" data-step=(step) data-last=(last) {
                (go("first", "First move", 1))
                (go("previous", "Previous move", step.saturating_sub(1).max(1)))
                (go("next", "Next move", last.min(step + 1)))
                (go("last", "Last move", last))
            }
            div.actions.explanation {
                @if seen_by.is_some() && GameOf::<W>::HAS_SECRETS { a href={ (address(game.number)) "?step=" (step) } { "Show every secret" } }
                @if self.table.seat().is_some() && W::Narrator::roster().has_advisor() { a href={ (address(game.number)) "/review" } { "Review my choices" } }
                @if game.number > 1 { a href=(address(game.number - 1)) { "The game before" } }
                @if game.number < self.table.finished_games { a href=(address(game.number + 1)) { "The game after" } }
            }
        };
        self.looking_back("Replay", &scene, panel)
    }

    /// A page with a moment of a finished game on the board.
    pub(super) fn looking_back(&self, heading: &str, scene: &Scene<W>, panel: Markup) -> Markup {
        let title = format!("{heading} · {}", W::Narrator::TITLE);
        let tools = html! {
            (tool("log", "scroll", "Log"))
            a.button.quiet href=(self.link("")) { "Back to the table" }
        };
        let body = html! {
            div #page .screen data-title=(title) {
                (top_bar(&self.visitor.links, heading, tools))
                main #game .play.replay {
                    (W::board(scene))
                    div #side .side {
                        section #panel .sheet.panel aria-labelledby="status" { (panel) }
                        (self.log(scene, false))
                    }
                }
            }
        };
        page(&self.visitor.links, &title, body)
    }
}

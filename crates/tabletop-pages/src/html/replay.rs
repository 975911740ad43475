//! A finished game, a move at a time, with every secret shown or as one seat saw it.

use super::layout::{page, top_bar};
use super::log::log;
use super::parts::{icon, tool};
use crate::error::{Result, invalid};
use crate::snapshot::{GameSnapshot, Player};
use crate::{GameOf, Scene, WebGame, fields::Fields, finished::FinishedGame};
use crate::{log_view::LogView, visitor::Links};
use maud::{Markup, html};
use tabletop::{Game, Interactive, Viewer};
use tabletop_text::Narrator;

pub(crate) struct ReplayPage<'a, W: WebGame> {
    pub(crate) links: &'a Links,
    /// Where the games were played, or `None` for a record that was opened.
    pub(crate) table: Option<&'a GameSnapshot<GameOf<W>>>,
    /// How many can be replayed.
    pub(crate) games: u32,
}

impl<'a, W: WebGame> ReplayPage<'a, W> {
    pub(crate) fn at(links: &'a Links, table: &'a GameSnapshot<GameOf<W>>) -> Self {
        Self { links, table: Some(table), games: table.finished_games }
    }

    /// The game after as many moves as the query's `step`.
    pub(crate) fn replay(&self, game: &FinishedGame<GameOf<W>>, query: &Fields) -> Result<Markup> {
        let step: usize = query.get("step", "a number")?.unwrap_or(1);
        let seen_by = query.seat("as")?;
        if seen_by.is_some_and(|seat| seat.index() >= GameOf::<W>::SEATS) {
            return Err(invalid("there is no such seat"));
        }
        let own = self.table.and_then(|table| table.seat());
        let last = game.log.move_count();
        let step = step.max(1).min(last);
        let viewer = seen_by.map_or(Viewer::Referee, Viewer::Seat);
        let told_before = game.log.up_to(step.saturating_sub(1)).count_seen_by(viewer);
        let seen = game.seen_after(step, viewer);
        let players = self.players(game, &seen);
        let mut scene = Scene::<W>::new(&seen, &players);
        scene.own = seen_by.or(own);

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
                @if own.is_some() && W::Narrator::roster().has_advisor() { a href={ (address(game.number)) "/review" } { "Review my choices" } }
                @if game.number > 1 { a href=(address(game.number - 1)) { "The game before" } }
                @if game.number < self.games { a href=(address(game.number + 1)) { "The game after" } }
            }
        };
        Ok(self.looking_back("Replay", &scene, panel))
    }

    pub(super) fn players(
        &self,
        game: &FinishedGame<GameOf<W>>,
        seen: &LogView<GameOf<W>>,
    ) -> Vec<Player> {
        self.table.map_or_else(|| game.players(), |table| table.players_in(seen))
    }

    pub(super) fn link(&self, rest: &str) -> String {
        match self.table {
            Some(table) => self.links.table(table.code, rest),
            None => self.links.to(format_args!("/record{rest}")),
        }
    }

    /// A page with a moment of a finished game on the board.
    pub(super) fn looking_back(&self, heading: &str, scene: &Scene<W>, panel: Markup) -> Markup {
        let title = format!("{heading} · {}", W::Narrator::TITLE);
        let tools = html! {
            (tool("log", "scroll", "Log"))
            @if self.table.is_some() { a.button.quiet href=(self.link("")) { "Back to the table" } }
        };
        let body = html! {
            div #page .screen data-title=(title) {
                (top_bar(self.links, heading, tools))
                main #game .play.replay {
                    (W::board(scene))
                    div #side .side {
                        section #panel .sheet.panel aria-labelledby="status" { (panel) }
                        (log(scene, &[], false))
                    }
                }
            }
        };
        page(self.links, &title, body)
    }
}

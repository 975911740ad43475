//! A finished game, a move at a time, with every secret shown or as one seat saw it.

use super::looking_back::PastPage;
use super::parts::{icon, marble, opener, overlay};
use crate::error::{Result, invalid};
use crate::{GameOf, Scene, WebGame};
use maud::{Markup, html};
use tabletop::{Game, Seat, Viewer, record::Forfeit};
use tabletop_text::Narrator;

/// In a longer game, only so many rounds are listed near the present one, and so many further off.
const ROUNDS_LISTED: usize = 50;

impl<W: WebGame> PastPage<'_, W> {
    /// The game after as many moves as the query's `step`.
    pub(crate) fn replay(&self) -> Result<Markup> {
        let (game, seen_by) = (&self.game, self.asked.query.seat("as")?);
        if seen_by.is_some_and(|seat| seat.index() >= GameOf::<W>::SEATS) {
            return Err(invalid("there is no such seat"));
        }
        let last = game.log.move_count();
        let step = self.asked.query.get("step", "a number")?.unwrap_or(1).max(1).min(last);
        let viewer = seen_by.map_or(Viewer::Referee, Viewer::Seat);
        let told_before = game.log.up_to(step.saturating_sub(1)).count_seen_by(viewer);
        let seen = game.seen_after(step, viewer);
        let mut scene = Scene::<W>::new(&seen, &game.players);
        scene.own = seen_by.or(game.own);

        // At either end a link leads to the same step, so that the focus has somewhere to stay.
        let go = |id: &str, label: &str, to: usize| {
            html! {
                a.button id=(id) href=(self.link_to_step(to, seen_by)) aria-label=(label)
                    aria-disabled=[(to == step).then_some("true")] { (icon(format_args!("go-{id}"))) }
            }
        };
        let panel = html! {
            p #latest .latest tabindex="0" {
                @for logged in scene.log.iter().filter(|logged| logged.number >= told_before) { (scene.tell(logged)) }
                @if let Some(Forfeit { seat, cause }) = game.log.header().forfeit.as_ref().filter(|_| step == last) {
                    b { (scene.narrator().names()[*seat]) " forfeited here, as it " (cause) }
                }
            }
            h2 #status { "Game " (game.number) ", move " (step) " of " (last) }
            nav #steps .steps aria-label="Replay" data-step=(step) data-last=(last) {
                (go("first", "First move", 1))
                (go("previous", "Previous move", step.saturating_sub(1).max(1)))
                (go("next", "Next move", last.min(step + 1)))
                (go("last", "Last move", last))
            }
            div.actions.explanation {
                (opener("rounds", "Jump"))
                (opener("viewers", if seen_by.is_some() { "See as another" } else { "See as one player" }))
                @if game.own.is_some() && W::Narrator::roster().has_advisor() {
                    a href={ (self.link_to_game(game.number)) "/review" } { "Review my choices" }
                }
            }
            (overlay("rounds", "Jump to", self.rounds(scene.round, seen_by)))
            (overlay("viewers", "See the game as", self.viewers(&scene, step)))
        };
        Ok(self.with_board("Replay", &scene, panel))
    }

    fn rounds(&self, present: usize, seen_by: Option<Seat>) -> Markup {
        // A round begins with the move that ends the one before, so each link is to the move after that.
        let steps = (2..).zip(self.game.log.steps(0));
        let begins = steps.filter(|(_, step)| {
            step.events.iter().any(|(_, event)| W::Narrator::begins_round(event))
        });
        let (starts, number) = (Vec::from_iter(begins.map(|(step, _)| step)), self.game.number);
        let gap = starts.len().div_ceil(ROUNDS_LISTED);
        let is_listed = |round: usize| {
            round % gap == 1 % gap || round.abs_diff(present) <= gap.max(ROUNDS_LISTED)
        };
        html! {
            div.stack {
                div.actions.rounds {
                    @for (round, &step) in (1..).zip(&starts).filter(|&(round, _)| is_listed(round)) {
                        a.button href=(self.link_to_step(step, seen_by)) { "Round " (round) }
                    }
                }
                div.actions {
                    @if number > 1 { a.button href=(self.link_to_game(number - 1)) { "The game before" } }
                    @if number < self.asked.games { a.button href=(self.link_to_game(number + 1)) { "The game after" } }
                }
            }
        }
    }

    fn viewers(&self, scene: &Scene<W>, step: usize) -> Markup {
        html! {
            div.stack {
                @for seat in Seat::all(GameOf::<W>::SEATS) {
                    a.button href=(self.link_to_step(step, Some(seat))) { (marble(seat)) bdi { (scene.name(seat)) } }
                }
                a.button href=(self.link_to_step(step, None)) { "Everyone, with every secret" }
            }
        }
    }

    pub(super) fn link_to_step(&self, step: usize, seen_by: Option<Seat>) -> String {
        let seat = seen_by.map(|seat| format!("&as={}", seat.index())).unwrap_or_default();
        format!("{}?step={step}{seat}", self.link_to_game(self.game.number))
    }
}

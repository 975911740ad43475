//! A finished game, a move at a time, with every secret shown or as one seat saw it.

use super::layout::{page, top_bar};
use super::parts::{icon, styled};
use crate::{GameOf, Scene, WebGame, links::Links, snapshot::SnapshotOf};
use maud::{Markup, html};
use tabletop::{Interactive, Seat, Viewer, apply_all, record::Recorded};
use tabletop_text::Narrator;

/// The game after `step` moves.
pub(crate) fn replay<W: WebGame>(
    links: &Links,
    table: &SnapshotOf<W>,
    game_number: u32,
    recorded: &Recorded<GameOf<W>>,
    step: usize,
    seen_by: Option<Seat>,
) -> Markup {
    let (start, last) = (&recorded.header.game, recorded.moves.len());
    let step = step.max(1).min(last);
    let viewer = seen_by.map_or(Viewer::Referee, Viewer::Seat);
    let [before, events] = [step.saturating_sub(1), step].map(|moves| {
        let mut events = apply_all(&mut start.clone(), &recorded.moves[..moves])
            .expect("reading the record checked its moves");
        events.retain(|&(audience, _)| viewer.sees(audience));
        events
    });
    let scene = Scene::<W>::new(start, &table.players, game_number, viewer, &events);
    let as_seat = seen_by.map(|seat| format!("&as={}", seat.index())).unwrap_or_default();

    let game = |number: u32| links.table(table.code, &format!("/games/{number}"));
    // At either end a link leads to the same step, so that the focus has somewhere to stay.
    let go = |id: &str, label: &str, to: usize| {
        html! {
            a.button id=(id) href={ (game(game_number)) "?step=" (to) (as_seat) } data-step aria-label=(label)
                aria-disabled=[(to == step).then_some("true")] { (icon(format_args!("go-{id}"))) }
        }
    };
    let title = format!("Replay · {}", W::Narrator::TITLE);
    let back = html! { a.tool href=(links.table(table.code, "")) { "Back to the table" } };
    let body = html! {
        div #page data-title=(title) {
            (top_bar(links, "Replay", back))
            main #game .play.replay {
                (W::board(&scene))
                div #side .side {
                    nav #panel .sheet.panel.stack aria-label="Replay" {
                        div.steps {
                            (go("first", "First move", 1))
                            (go("previous", "Previous move", step.saturating_sub(1).max(1)))
                            (go("next", "Next move", last.min(step + 1)))
                            (go("last", "Last move", last))
                        }
                        h2 #status { "Game " (game_number) ", move " (step) " of " (last) }
                        p #step-told { @for line in scene.since(before.len()) { (styled(line)) " " } }
                        div.actions {
                            @if seen_by.is_some() && GameOf::<W>::HAS_SECRETS { a href={ (game(game_number)) "?step=" (step) } { "Show every secret" } }
                            @if table.seat().is_some() && W::Narrator::roster().has_advisor() { a href={ (game(game_number)) "/review" } { "Review my choices" } }
                            @if game_number > 1 { a href=(game(game_number - 1)) { "The game before" } }
                            @if game_number < table.finished_games() { a href=(game(game_number + 1)) { "The game after" } }
                        }
                    }
                    (scene.log())
                }
            }
        }
    };
    page(links, &title, body)
}

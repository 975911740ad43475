//! The panel beside the board, which says what happens next: a prompt, a wait, or the result.

use super::parts::{icon, marble, sentence, styled, with_times_signs};
use crate::snapshot::{Play, Prompt, SnapshotOf};
use crate::{GameOf, Scene, WebGame, deck::Wear, links::Links};
use maud::{Markup, html};
use tabletop::{Game, Interactive, Outcome, Seat};
use tabletop_text::{Narrator, win_percent};

pub(super) fn panel<W: WebGame>(
    links: &Links,
    table: &SnapshotOf<W>,
    play: &Play<GameOf<W>>,
    scene: &Scene<W>,
) -> Markup {
    let link = |rest: &str| links.table(table.code, rest);
    let is_away = table.seat().is_some_and(|seat| table.players[seat].away);
    html! {
        section #panel .sheet.panel.asking[scene.asked.is_some()] aria-labelledby="status" {
            @match (play.ending, scene.asked) {
                (Some((outcome, wear)), _) => (result(links, table, play, scene, outcome, wear)),
                (None, Some((prompt, view))) => (question(links, table, scene, prompt, view)),
                (None, None) => (waiting(table, scene)),
            }
            @if table.delays.late && !is_away {
                form #hurry .stack method="post" action=(link("/hurry")) data-live {
                    p { "The game has been waiting for a while." }
                    button { "Have a bot make the move" }
                }
            }
            @if is_away {
                form #return .stack method="post" action=(link("/away")) data-live {
                    p { "A bot is playing your seat." }
                    button.primary name="away" value="false" { "Take my seat back" }
                }
            }
        }
    }
}

fn question<W: WebGame>(
    links: &Links,
    table: &SnapshotOf<W>,
    scene: &Scene<W>,
    prompt: &Prompt<GameOf<W>>,
    view: &<GameOf<W> as Game>::View,
) -> Markup {
    let words = scene.narrator().prompt(view);
    html! {
        div.stack.secret[GameOf::<W>::HAS_SECRETS] id={ "prompt-" (prompt.id) } data-prompt {
            div.heading {
                h2 #status tabindex="-1" { (sentence(words.task).trim_end_matches('.')) }
                @if table.allows_hints && !prompt.wants_ready && prompt.hint.is_none() {
                    form method="post" action=(links.table(table.code, "/hint")) data-live {
                        button.tool { (icon("lamp")) span { "Hint" } }
                    }
                }
            }
            @if scene.round == 1 && (scene.is_before_round || !GameOf::<W>::HAS_SECRETS) {
                p { @for line in scene.narrator().opening() { (styled(&line)) " " } }
            }
            p.explanation { (with_times_signs(words.explanation)) }
            @if let Some(hint) = &prompt.hint {
                p #hint .hint {
                    (icon("lamp"))
                    span {
                        b { "Hint: " (scene.narrator().spell(view, hint.action)) ". " }
                        (sentence(&hint.reason)) " Your chance to win is about " (win_percent(hint)) "%."
                    }
                }
            }
            form #move .stack method="post" action=(links.table(table.code, "/moves")) data-live {
                input type="hidden" name="prompt" value=(prompt.id);
                (W::controls(scene, view))
            }
        }
        @if GameOf::<W>::HAS_SECRETS { p.lead.if-covered { "It is your turn. Uncover your secrets to play." } }
    }
}

fn waiting<W: WebGame>(table: &SnapshotOf<W>, scene: &Scene<W>) -> Markup {
    html! {
        div #waiting .heading {
            h2 #status tabindex="-1" {
                @match W::mover(scene) {
                    Some(seat) => { (marble(seat)) span { bdi { (scene.name(seat)) } " is playing" } },
                    None if scene.is_before_round => "Waiting for the round to begin",
                    None => "Waiting for the others",
                }
            }
            span.thinking aria-hidden="true" { i {} i {} i {} }
        }
        @if table.seat().is_none() { p.explanation { "You are watching table " (table.code.as_str()) ", and see only what is public." } }
    }
}

fn result<W: WebGame>(
    links: &Links,
    table: &SnapshotOf<W>,
    play: &Play<GameOf<W>>,
    scene: &Scene<W>,
    outcome: Outcome,
    wear: Wear,
) -> Markup {
    let link = |rest: &str| links.table(table.code, rest);
    let (verdict, details) = scene.latest().split_last().unzip();
    html! {
        div.stack.result id={ "result-" (play.game_number) } data-prompt {
            div.trophy aria-hidden="true" { (icon("wreath")) @if let Some(winner) = outcome.winner { (marble(winner)) } }
            h2 #status tabindex="-1" {
                @if outcome.winner.is_some() && outcome.winner == table.seat() { "You win!" }
                @else if let Some(verdict) = verdict { (verdict.to_string()) }
            }
            @for line in details.unwrap_or_default() { p.explanation { (styled(line)) } }
            ul.score aria-label="Games won" {
                @for seat in Seat::all(GameOf::<W>::SEATS) { li { b { (play.score.wins(seat)) } " " bdi { (scene.name(seat)) } } }
                @if play.score.draws() > 0 { li { b { (play.score.draws()) } " drawn" } }
            }
            @match wear {
                Wear::Worn => p.notice { "The deck is worn: many powers are at 0, so games will drag." },
                Wear::Exhausted => p.notice { "The deck is exhausted, so the next game needs its first powers back." },
                Wear::Playable => {},
            }
            @if table.seat().is_some() {
                form.actions method="post" action=(link("/again")) data-live {
                    input type="hidden" name="after" value=(play.game_number);
                    @if wear != Wear::Exhausted { button.primary { "Play again" } }
                    @if W::DECK.is_some() { button name="reset" value="true" { "Reset the deck and play" } }
                }
            }
            div.actions {
                @if table.seat().is_some() && W::Narrator::roster().has_advisor() {
                    a.button href=(link(&format!("/games/{}/review", play.game_number))) { "Review my choices" }
                }
                a.button href=(link(&format!("/games/{}", play.game_number))) {
                    @if GameOf::<W>::HAS_SECRETS { "Replay with every secret" } @else { "Replay" }
                }
                a.button href=(link("/record")) download { "Download the record" }
            }
        }
    }
}

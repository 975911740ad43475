//! What the page says beside the board: the last roll, a move that is advised, and tips.

use maud::{Markup, html};
use tabletop_pages::{NarratedScene, html::Tip};
use wgg_core::{Action, Event, PLAYER, View, opponent, round_winner};
use wgg_text::WggNarrator;

/// The last round that was fought, which stays until the next is.
pub(super) fn latest(scene: &NarratedScene<WggNarrator>) -> Option<Markup> {
    let rounds = [Some(scene.narrator()), scene.last_round.as_ref()];
    let war = rounds
        .into_iter()
        .flatten()
        .map(|round| round.known())
        .find(|round| round.dice.is_some())?;
    let (dice, pillar) = (war.dice?, war.pillar?);
    let near = scene.own.unwrap_or(PLAYER);
    let god = |seat| html! { b { bdi { (war.sent_card(seat).map_or("", |card| card.name())) } } };
    let loser = round_winner(dice).map(opponent);
    Some(html! {
        "In round " (war.round) " "
        @if scene.own.is_some() { "you" } @else { bdi { (scene.name(near)) } }
        " rolled " (dice[near].to_string()) " against " (dice[opponent(near)].to_string())
        @match ties_before_the_last_roll(scene) { 0 => {}, 1 => ", after a tie", ties => { ", after " (ties) " ties" } }
        @match loser.zip(loser.and_then(|loser| war.sent_power(loser))) {
            None => ", so nothing moved.",
            Some((loser, (before, after))) => {
                ". " @if scene.own == Some(loser) { "Your " } (god(loser)) " lost "
                b.loss[loser == near].gain[loser != near] { (before.saturating_sub(after)) " " (pillar.name()) }
                @if after == 0 { ", and has none left" } "."
            },
        }
    })
}

fn ties_before_the_last_roll(scene: &NarratedScene<WggNarrator>) -> usize {
    let is_a_roll = |event: &&Event| matches!(event, Event::Rolled { .. });
    let from_the_last = scene.recent_events().rev().skip_while(|event| !is_a_roll(event));
    from_the_last.skip(1).take_while(is_a_roll).count()
}

pub(super) fn describe(scene: &NarratedScene<WggNarrator>, view: &View, action: Action) -> Markup {
    let hand = view.seat().map_or(&[][..], |seat| scene.narrator().known().hand(seat));
    html! {
        @match action {
            Action::Pillar(pillar) => { "the " (pillar.name()) " pillar" },
            Action::Send(slot) => bdi { (hand.get(slot.index()).map_or("", |card| card.name())) },
        }
    }
}

pub(super) fn tips(scene: &NarratedScene<WggNarrator>) -> Vec<Tip> {
    let is_over = scene.recent_events().any(|event| matches!(event, Event::Ended { .. }));
    let (name, text) = match scene.asked().map(View::pillar) {
        _ if is_over => {
            ("powers", "Powers last. In this table's next game, each god has what it has now.")
        }
        Some(None) => (
            "pillar",
            "Choose where your best god is stronger than theirs. A god at 0 loses the game.",
        ),
        Some(Some(_)) => (
            "send",
            "The higher die takes 10 points for each pip of difference, so send a strong god.",
        ),
        None => return Vec::new(),
    };
    vec![Tip { name, text: html! { (text) }, is_secret: false }]
}

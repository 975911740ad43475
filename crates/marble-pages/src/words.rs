//! What the page says beside the board: what has just happened, a move that is advised, and tips.

use marble_core::{Action, Decision, Event, KnownState, Role, Seat, View};
use marble_text::MarbleNarrator;
use marble_text::signed;
use maud::{Markup, html};
use tabletop_pages::NarratedScene;
use tabletop_pages::html::{Tip, parts::marble};

pub(crate) const PLACES: [&str; 4] = ["1st", "2nd", "3rd", "4th"];

pub(super) fn latest(scene: &NarratedScene<MarbleNarrator>) -> Markup {
    let now = scene.narrator().known();
    let has_news =
        now.picks.iter().any(Option::is_some) || now.swapped.is_some() || now.targets.is_some();
    if has_news && now.rewards.is_none() {
        return scene.tell_latest(|event| !matches!(event, Event::TurnBegan { .. }));
    }
    let scored =
        if has_news { Some(now) } else { scene.last_round.as_ref().map(|last| last.known()) };
    scored.zip(scene.own).and_then(|(known, own)| own_score(scene, known, own)).unwrap_or_default()
}

/// What the seat scored in a finished round, and why.
fn own_score(
    scene: &NarratedScene<MarbleNarrator>,
    known: &KnownState,
    own: Seat,
) -> Option<Markup> {
    let (held, picker) = known.held_by(own)?;
    let score = html! { (held.slot.to_string()) " × " (held.multiplier) " = " (scene.styled(&signed(held.reward()))) };
    let is_floored = known.marbles_before[own].checked_add_signed(held.reward()).is_none();
    Some(html! {
        "In round " (known.round) " you scored " (score)
        @if picker != own { ", as you were exchanged with " b { bdi { (scene.name(picker)) } } }
        "." @if is_floored { " Marbles stop at 0." }
    })
}

pub(super) fn describe(
    scene: &NarratedScene<MarbleNarrator>,
    view: &View,
    action: Action,
) -> Markup {
    let name = |seat| html! { bdi { (scene.name(seat)) } };
    html! {
        @match action {
            Action::Pick(slot) => { "slot " (slot.to_string()) },
            Action::Swap(slots) => { "slots " (slots.both()[0].to_string()) " and " (slots.both()[1].to_string()) },
            Action::Target(seats) => { (name(seats.both()[0])) " and " (name(seats.both()[1])) },
            Action::Place(cards) => {
                span.arrangement {
                    @for (slot, card) in cards.into_iter().enumerate() {
                        span { small { (slot) } " ×" (view.rules().multiplier(card)) } " "
                    }
                }
            },
            Action::Order(seats) => {
                span.arrangement {
                    @for (place, seat) in PLACES.into_iter().zip(seats) {
                        span { small { (place) } " " (marble(seat)) span.unseen { (name(seat)) } } " "
                    }
                }
            },
        }
    }
}

pub(super) fn tips(scene: &NarratedScene<MarbleNarrator>) -> Vec<Tip> {
    let tip = |name, is_secret, text: &str| Tip { name, is_secret, text: html! { (text) } };
    let role = |name, text| tip(name, true, text);
    let goal = scene.narrator().known().rules.goal();
    let mut tips = Vec::from_iter(scene.asked().and_then(|view| match (view.asked(), view.role()?) {
        (Some(Decision::Place), _) => Some(role("place", "As Master, only you know where the cards lie. A card earns slot × multiplier.")),
        (Some(Decision::Order), _) => Some(role("order", "As Gambler, you choose who picks first. Going last lets you see the others' cards.")),
        (Some(Decision::Swap), _) => Some(role("swap", "As Seer, you see two cards and swap them in secret. Then you may pick any card.")),
        (Some(Decision::Target), _) => Some(role("target", "Your two targets exchange card and role after the last pick. You may be one of them.")),
        (Some(Decision::Pick), _) => Some(tip("pick", false, &format!("Your card earns slot × multiplier, which may be a loss. Lead with {goal} marbles to win."))),
        (None, Role::Ordinary) => Some(role("ordinary", "You have no power, but an exchange can give you one. Watch the picks to guess who has.")),
        (None, _) => None,
    }));
    if scene.is_before_round && scene.last_round.is_some() {
        let text = "The Gambler's two targets exchange card and role as each round ends.";
        // It comes first, or a new role's tip could put it off in every round.
        tips.insert(0, tip("exchange", false, text));
    }
    tips
}

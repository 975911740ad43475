//! The form for each of Marble Master's decisions. Slots are chosen on the board itself.

use crate::words::PLACES;
use marble_core::{Card, Decision, SEATS, Seat, Slot, View};
use marble_text::MarbleNarrator;
use marble_text::signed;
use maud::{Markup, html};
use tabletop_pages::NarratedScene;
use tabletop_pages::html::parts::{marble, overflow};
use tabletop_text::join;

pub(super) fn controls(scene: &NarratedScene<MarbleNarrator>, view: &View) -> Markup {
    match view.asked() {
        None => {
            html! { button.primary name="answer" value="ready" { "Ready for round " (view.round()) } }
        }
        Some(Decision::Place) => place(scene, view),
        Some(Decision::Order) => order(scene),
        Some(Decision::Target) => target(scene),
        Some(Decision::Swap) => {
            html! {
                p.how { "Tap two cards on the table." }
                button.primary data-needs-pair { "See and swap them" }
            }
        }
        Some(Decision::Pick) => html! { p.how { "Tap a card on the table." } },
    }
}

fn place(scene: &NarratedScene<MarbleNarrator>, view: &View) -> Markup {
    let items = Slot::ALL.map(|slot| {
        let multiplier = view.rules().multiplier(Card::ALL[slot]);
        let rewards = Slot::ALL.map(|slot| signed(slot.reward(multiplier)).to_string());
        let times = format!("×{multiplier}");
        let face = html! {
            span data-overflow=[overflow(&times, 3)] {
                span.times { (times) } " " b.worth data-by-place=(join(&rewards, ",")) { (rewards[slot]) }
            }
        };
        (format!("Slot {slot}"), slot.to_string(), multiplier.to_string(), face)
    });
    sortable(scene, "placing", &items, "Place the cards")
}

fn order(scene: &NarratedScene<MarbleNarrator>) -> Markup {
    let items = PLACES.into_iter().zip(SEATS).map(|(place, seat)| {
        let face = player(scene, seat);
        (place.into(), place.into(), seat.index().to_string(), face)
    });
    sortable(scene, "ordering", &items.collect::<Vec<_>>(), "Set the order")
}

/// Things to put in order. Each has its place's name and label, its answer, and its picture.
fn sortable(
    scene: &NarratedScene<MarbleNarrator>,
    kind: &str,
    items: &[(String, String, String, Markup)],
    done: &str,
) -> Markup {
    html! {
        ol class={ "sortable " (kind) } id=(scene.id("sortable")) data-keep {
            @for (name, label, answer, face) in items {
                li data-place=(name) {
                    span.number aria-hidden="true" { (label) }
                    button.choice type="button" aria-pressed="false" aria-describedby="how" {
                        span.unseen data-place-name { (name) ": " }
                        (face)
                        input type="hidden" name="answer" value=(answer);
                    }
                }
            }
        }
        p #how .explanation { "Tap two to swap them, or drag one." span.unseen { " The arrow keys move one too." } }
        div.actions { button.primary { (done) } button.needs-script type="button" data-shuffle { "Shuffle" } }
    }
}

fn target(scene: &NarratedScene<MarbleNarrator>) -> Markup {
    html! {
        div.targets role="group" aria-label="Two players" {
            @for seat in SEATS {
                label.choice {
                    input.unseen type="checkbox" id=(scene.id(seat.index())) name="answer" value=(seat.index()) data-pair;
                    span { (player(scene, seat)) }
                }
            }
        }
        button.primary data-needs-pair { "Target these two" }
    }
}

fn player(scene: &NarratedScene<MarbleNarrator>, seat: Seat) -> Markup {
    html! { (marble(seat)) bdi data-overflow=[overflow(scene.name(seat), 8)] { (scene.name(seat)) } }
}

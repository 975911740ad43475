//! The form for each of Marble Master's decisions. Slots are chosen on the board itself.

use crate::pages::parts::marble;
use crate::pages::scene::{Asked, Scene};
use marble_core::{Action, Card, Decision, MarbleMaster, SEATS, Slot};
use marble_text::signed;
use maud::{Markup, html};
use tabletop_text::join;

pub(super) fn controls(scene: &Scene<MarbleMaster>, asked: &Asked<MarbleMaster>) -> Markup {
    match asked.view.asked() {
        None => {
            html! { button.primary name="answer" value="ready" { "Ready for round " (asked.view.round()) } }
        }
        Some(Decision::Place) => place(asked),
        Some(Decision::Order) => order(scene, asked),
        Some(Decision::Target) => target(scene, asked),
        Some(Decision::Swap) => {
            html! {
                p.how { "Tap two cards on the table." }
                button.primary data-needs-pair { "See and swap them" }
            }
        }
        Some(Decision::Pick) => html! { p.how { "Tap a card on the table." } },
    }
}

fn place(asked: &Asked<MarbleMaster>) -> Markup {
    let cards = if let Some(Action::Place(cards)) = asked.hinted() { cards } else { Card::ALL };
    let items = Slot::ALL.map(|slot| {
        let multiplier = asked.view.rules().multiplier(cards[slot]);
        let rewards = Slot::ALL.map(|slot| signed(slot.reward(multiplier)).to_string());
        let face = html! {
            span.times { "×" (multiplier) } " " b data-by-place=(join(&rewards, ",")) { (rewards[slot]) }
        };
        (format!("Slot {slot}"), slot.to_string(), multiplier.to_string(), face)
    });
    sortable(asked, "placing", &items, "Place the cards")
}

fn order(scene: &Scene<MarbleMaster>, asked: &Asked<MarbleMaster>) -> Markup {
    let seats = if let Some(Action::Order(seats)) = asked.hinted() { seats } else { SEATS };
    let items = ["1st", "2nd", "3rd", "4th"].into_iter().zip(seats).map(|(place, seat)| {
        let face = html! { (marble(seat)) bdi { (scene.name(seat)) } };
        (place.into(), place.into(), seat.index().to_string(), face)
    });
    sortable(asked, "ordering", &items.collect::<Vec<_>>(), "Set the order")
}

/// Things to put in order. Each has its place's name and label, its answer, and its picture.
fn sortable(
    asked: &Asked<MarbleMaster>,
    kind: &str,
    items: &[(String, String, String, Markup)],
    done: &str,
) -> Markup {
    html! {
        ol class={ "sortable " (kind) } id=(asked.id("sortable")) data-keep {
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
        p #how .how { "Tap two to swap them, or drag one. The arrow keys move one too." }
        div.actions { button.primary { (done) } button type="button" data-shuffle { "Shuffle" } }
    }
}

fn target(scene: &Scene<MarbleMaster>, asked: &Asked<MarbleMaster>) -> Markup {
    html! {
        div.targets role="group" aria-label="Two players" {
            @for seat in SEATS {
                @let hinted = matches!(asked.hinted(), Some(Action::Target(seats)) if seats.both().contains(&seat));
                label.choice {
                    input.unseen type="checkbox" id=(asked.id(seat.index())) name="answer" value=(seat.index())
                        checked[hinted] data-pair;
                    (marble(seat)) bdi { (scene.name(seat)) }
                }
            }
        }
        button.primary data-needs-pair { "Target these two" }
    }
}

//! The race, the order of turns, and the seven cards.

use crate::MarblePages;
use marble_core::{Action, Decision, Event, KnownState, SEATS, Seat, Seen, Slot, Viewer};
use marble_text::{MarbleNarrator, Narrator, signed};
use maud::{Markup, html};
use tabletop_pages::Scene;
use tabletop_pages::html::parts::{icon, marble, seat_class, styled};

struct Board<'a> {
    scene: &'a Scene<'a, MarblePages>,
    narrator: &'a MarbleNarrator,
    known: &'a KnownState,
    /// Begins the id of whatever should move once in this round, when it first appears.
    round_id: String,
}

pub(super) fn board(scene: &Scene<MarblePages>) -> Markup {
    let now = scene.narrator().known();
    let is_under_way = now.placed.is_some() || !now.order.is_empty();
    let narrator = scene.last_round.as_ref().filter(|_| !is_under_way).unwrap_or(scene.narrator());
    let known = narrator.known();
    let board = Board {
        scene,
        narrator,
        known,
        round_id: format!("g{}r{}", scene.game_number, known.round),
    };
    html! {
        section #board .felt.marble-felt.board.scored[known.rewards.is_some()] aria-labelledby="round" {
            header {
                h2 #round { "Round " (known.round) @if known.rewards.is_some() { " is over" } }
                p { "Race to " b { (known.rules.goal()) } }
            }
            ol.race aria-label="Marbles" { @for seat in SEATS { (board.lane(seat)) } }
            // Without this lasting box, a change here would move the cards, and flip them again.
            div #turns { (board.exchange().unwrap_or_else(|| board.order())) }
            ul #slots .slots aria-label="The seven slots" { @for slot in Slot::ALL { (board.slot(slot)) } }
            (board.unpicked())
        }
    }
}

impl Board<'_> {
    fn lane(&self, seat: Seat) -> Markup {
        let (known, marbles) = (self.known, self.known.marbles[seat]);
        let share = format!(
            "{:.1}%",
            100.0 * (f64::from(marbles) / f64::from(known.rules.goal())).min(1.0)
        );
        let is_moving = self.scene.turn == Some(seat) && known.rewards.is_none();
        html! {
            li id={ "lane-" (seat.index()) } class=(seat_class(seat)) aria-current=[is_moving.then_some("true")] {
                (marble(seat))
                span.who {
                    b { bdi { (self.scene.name(seat)) } }
                    (self.scene.tags(seat))
                    @if let Some(role) = self.scene.narrator().known().roles[seat] {
                        span.tag.known.secret[self.is_private()] { (role.to_string()) }
                    }
                    @if !known.exchanged && known.targets.is_some_and(|seats| seats.both().contains(&seat)) {
                        span.tag.known.secret[self.is_private()] { "target" }
                    }
                }
                @if let (Some(rewards), Some((pick, _))) = (known.rewards, known.held_by(seat)) {
                    span.reward id={ (self.round_id) "-reward-" (seat.index()) } {
                        small { (pick.slot.to_string()) " × " (pick.multiplier) " = " }
                        (styled(&signed(rewards[seat])))
                    }
                }
                svg.track aria-hidden="true" {
                    rect.groove width="100%" height="100%" rx="4" {}
                    rect.fill width=(share) height="100%" rx="4" {}
                    circle cx=(share) cy="50%" r="5.5" {}
                }
                b.count { (marbles) span.unseen { " marbles" } }
            }
        }
    }

    fn order(&self) -> Markup {
        let begun = self
            .known
            .order
            .iter()
            .position(|&seat| Some(seat) == self.scene.turn)
            .map_or(0, |at| at + 1);
        html! {
            ol #order .order aria-label="The order of turns" {
                @for (at, place) in ["1st", "2nd", "3rd", "4th"].into_iter().enumerate() {
                    li.now[at + 1 == begun] {
                        small { (place) } " "
                        @match self.known.order.get(at) {
                            // Only the Gambler knows of a turn before it begins.
                            Some(&seat) => {
                                span.secret[at >= begun && self.is_private()] id={ (self.round_id) "-turn-" (at) } { (self.player(seat)) }
                                @if at >= begun && self.is_private() { span.if-covered { "?" } }
                            },
                            None => span { "?" },
                        }
                    }
                }
            }
        }
    }

    fn exchange(&self) -> Option<Markup> {
        let seats = self.known.targets.filter(|_| self.known.exchanged)?;
        let [first, second] = seats.both();
        Some(html! {
            p.exchange id={ (self.round_id) "-exchange" } {
                span.swapping { (marble(first)) (icon("swap")) (marble(second)) }
                span { @for line in self.narrator.sentences(&Event::Exchanged { seats }) { (styled(&line)) } }
            }
        })
    }

    /// A slot, as a button or a checkbox if the viewer can choose it.
    fn slot(&self, slot: Slot) -> Markup {
        let scene = self.scene;
        let view = scene.asked().filter(|view| view.open_slots().contains(&slot));
        let content = html! { span.number { span.unseen { "Slot " } (slot.to_string()) } " " (self.card(slot)) };
        html! {
            li id={ "slot-" (slot.to_string()) } {
                @match view.and_then(|view| view.asked()) {
                    Some(Decision::Pick) => {
                        button.slot.choice.hinted[scene.hinted() == Some(Action::Pick(slot))]
                            form="move" name="answer" value=(slot.to_string()) { (content) }
                    },
                    Some(Decision::Swap) => {
                        @let hinted = matches!(scene.hinted(), Some(Action::Swap(slots)) if slots.both().contains(&slot));
                        label.slot.choice {
                            input.unseen type="checkbox" id=(scene.id(slot)) form="move" name="answer"
                                value=(slot.to_string()) checked[hinted] data-pair;
                            (content)
                        }
                    },
                    _ => div.slot { (content) },
                }
            }
        }
    }

    fn card(&self, slot: Slot) -> Markup {
        let back = |only_if_covered: bool| html! { span.card.back.if-covered[only_if_covered] { span.unseen { "face down" } } };
        let Some((multiplier, seen)) = self.known.card_in(slot) else { return back(false) };
        let (kind, note) = match seen {
            Seen::Picked(seat) => (format!("picked {}", seat_class(seat)), self.player(seat)),
            Seen::Placed => ("peeked".into(), html! { "as placed" }),
            Seen::Swapped => ("peeked".into(), html! { "swapped" }),
        };
        let is_secret = !matches!(seen, Seen::Picked(_)) && self.is_private();
        html! {
            span class={ "card face " (kind) @if is_secret { " secret" } }
                id={ (self.round_id) "-card-" (slot.to_string()) "-" (multiplier) "-" (&kind[..6]) } {
                span.times { "×" (multiplier) } " " (styled(&signed(slot.reward(multiplier)))) " " small { (note) }
            }
            @if is_secret { (back(true)) }
        }
    }

    /// The multipliers, with those that have been picked struck out.
    fn unpicked(&self) -> Markup {
        let mut picked: Vec<_> =
            self.known.picks.iter().flatten().map(|pick| pick.multiplier).collect();
        let mut is_gone = |card| {
            picked.iter().position(|&taken| taken == card).map(|at| picked.remove(at)).is_some()
        };
        let cards = self.known.rules.multipliers().map(|card| (card, is_gone(card)));
        html! {
            p.multipliers {
                "Cards: "
                @for (card, is_gone) in cards {
                    @if is_gone { s { "×" (card) span.unseen { " (picked)" } } } @else { b { "×" (card) } }
                    " "
                }
            }
        }
    }

    fn player(&self, seat: Seat) -> Markup {
        html! { (marble(seat)) bdi { (self.scene.name(seat)) } }
    }

    /// Whether what only the viewer knows should be hidden when they cover their secrets.
    fn is_private(&self) -> bool {
        self.scene.viewer() != Viewer::Referee && self.known.outcome.is_none()
    }
}

//! The race, the order of turns, and the seven cards.

use crate::words::PLACES;
use marble_core::{Action, Decision, KnownState, Role, SEATS, Seat, Seen, Slot, Viewer};
use marble_text::MarbleNarrator;
use marble_text::{card_in, exchanged_with, signed};
use maud::{Markup, html};
use tabletop_pages::NarratedScene;
use tabletop_pages::html::parts::{icon, marble, overflow, seat_class};

struct Board<'a> {
    scene: &'a NarratedScene<'a, MarbleNarrator>,
    known: &'a KnownState,
    /// Begins the id of whatever should move once in this round, when it first appears.
    round_id: String,
}

pub(super) fn board(scene: &NarratedScene<MarbleNarrator>) -> Markup {
    let now = scene.narrator().known();
    let is_under_way = now.placed.is_some() || !now.order.is_empty();
    let known =
        scene.last_round.as_ref().filter(|_| !is_under_way).map_or(now, |last| last.known());
    let board = Board { scene, known, round_id: format!("g{}r{}", scene.game_number, known.round) };
    html! {
        section #board .felt.marble-felt.board.scored[known.rewards.is_some()] aria-labelledby="round" {
            header {
                h2 #round tabindex="-1" { "Round " (known.round) @if known.rewards.is_some() { " is over" } }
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
        let is_target =
            |action| matches!(action, Action::Target(seats) if seats.both().contains(&seat));
        html! {
            li id={ "lane-" (seat.index()) } class=(seat_class(seat)) aria-current=[is_moving.then_some("true")] {
                (marble(seat))
                span.who {
                    b data-overflow=[overflow(self.scene.name(seat), 12)] { bdi { (self.scene.name(seat)) } }
                    (self.scene.tags(seat))
                    @if let Some(mark) = self.scene.mark(is_target) { span.tag.secret data-tag=(mark) { (mark) } }
                    @if let Some(role) = self.role_played(seat) { span.tag.known { (role.to_string()) } }
                    @if !known.exchanged && known.targets.is_some_and(|seats| seats.both().contains(&seat)) {
                        span.tag.known.secret { "target" }
                    }
                    @if let (Some(rewards), Some((pick, _))) = (known.rewards, known.held_by(seat)) {
                        span.reward id={ (self.round_id) "-reward-" (seat.index()) } {
                            small { (pick.slot.to_string()) " × " (pick.multiplier) " = " }
                            (self.scene.styled(&signed(rewards[seat])))
                        }
                    }
                }
                svg.track aria-hidden="true" {
                    rect.groove width="100%" height="100%" rx="4" {}
                    rect.fill width=(share) height="100%" rx="4" {}
                    circle cx=(share) cy="50%" r="5.5" {}
                }
                b.count data-overflow=[overflow(&marbles.to_string(), 3)] { (marbles) span.unseen { " marbles" } }
            }
        }
    }

    /// The role in the round that is shown, once every role is known. One's own has a place apart.
    fn role_played(&self, seat: Seat) -> Option<Role> {
        let is_known = self.scene.viewer() == Viewer::Referee || self.known.outcome.is_some();
        self.known.roles[exchanged_with(self.known, seat)].filter(|_| is_known)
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
                @for (at, place) in PLACES.into_iter().enumerate() {
                    li.now[at + 1 == begun] {
                        small { (place) } " "
                        @match self.known.order.get(at) {
                            // Only the Gambler knows of a turn before it begins.
                            Some(&seat) => {
                                span.secret[at >= begun] id={ (self.round_id) "-turn-" (at) } { (self.player(seat)) }
                                @if at >= begun { span.if-covered { "?" } }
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
                span { span.names { bdi { (self.scene.name(first)) } " and " bdi { (self.scene.name(second)) } " " } "exchanged card and role" }
            }
        })
    }

    /// A slot, as a button or a checkbox if the viewer can choose it.
    fn slot(&self, slot: Slot) -> Markup {
        let scene = self.scene;
        let view = scene.asked().filter(|view| view.open_slots().contains(&slot));
        let mark = scene.mark(|action| match action {
            Action::Pick(picked) => picked == slot,
            Action::Swap(slots) => slots.both().contains(&slot),
            _ => false,
        });
        let content = html! { span.number { span.unseen { "Slot " } (slot.to_string()) } " " (self.card(slot)) };
        html! {
            li id={ "slot-" (slot.to_string()) } data-mark=[mark] {
                @match view.and_then(|view| view.asked()) {
                    Some(Decision::Pick) => button.slot.choice form="move" name="answer" value=(slot.to_string()) { (content) },
                    Some(Decision::Swap) => label.choice {
                        input.unseen type="checkbox" id=(scene.id(slot)) form="move" name="answer"
                            value=(slot.to_string()) data-pair;
                        span.slot { (content) }
                    },
                    _ => div.slot { (content) },
                }
            }
        }
    }

    fn card(&self, slot: Slot) -> Markup {
        let back = |only_if_covered: bool| html! { span.card.back.if-covered[only_if_covered] { span.unseen { "face down" } } };
        let Some((multiplier, seen)) = card_in(self.known, slot) else { return back(false) };
        let (kind, note) = match seen {
            // A card goes with the exchange, so it shows who scores it and not who picked it.
            Seen::Picked(picker) => {
                let holder = exchanged_with(self.known, picker);
                (format!("picked {}", seat_class(holder)), self.player(holder))
            }
            Seen::Placed => ("peeked secret".into(), html! { "placed" }),
            Seen::Swapped => ("peeked secret".into(), html! { "moved" }),
        };
        let (times, reward) = (format!("×{multiplier}"), signed(slot.reward(multiplier)));
        html! {
            span class={ "card face " (kind) } data-overflow=[overflow(&times, 3)]
                id={ (self.round_id) "-card-" (slot.to_string()) "-" (multiplier) "-" (&kind[..6]) } {
                span.times { (times) } " " span.worth { (self.scene.styled(&reward)) } " " small { (note) }
            }
            @if !matches!(seen, Seen::Picked(_)) { (back(true)) }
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
        html! { (marble(seat)) bdi.name { (self.scene.name(seat)) } }
    }
}

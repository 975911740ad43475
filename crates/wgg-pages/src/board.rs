//! The two hands, the four pillars, and the dice between them.

use maud::{Markup, html};
use tabletop_pages::NarratedScene;
use tabletop_pages::html::parts::{icon, marble, overflow};
use wgg_core::{Action, Card, Die, Element, Event, HandSlot, PLAYER, Seat, View};
use wgg_core::{opponent, round_winner};
use wgg_text::WggNarrator;
use wgg_text::{KnownState, Narrator};

struct Board<'a> {
    scene: &'a NarratedScene<'a, WggNarrator>,
    known: &'a KnownState,
    /// The round whose gods and dice are on the table. That is the last, until a pillar is chosen.
    war: &'a KnownState,
    /// Begins the id of whatever should move once in that round, when it first appears.
    round_id: String,
}

pub(super) fn board(scene: &NarratedScene<WggNarrator>) -> Markup {
    let known = scene.narrator().known();
    let war = scene
        .last_round
        .as_ref()
        .filter(|_| known.pillar.is_none())
        .map_or(known, |last| last.known());
    let board =
        Board { scene, known, war, round_id: format!("g{}r{}", scene.game_number, war.round) };
    let near = scene.own.unwrap_or(PLAYER);
    let is_over = scene.recent_events().any(|event| matches!(event, Event::Ended { .. }));
    html! {
        section #board .felt.wgg-felt.board aria-labelledby="round" {
            header {
                h2 #round tabindex="-1" { "Round " (war.round) @if war.round < known.round || is_over { " is over" } }
                @if !is_over {
                    p { bdi { (scene.name(known.host)) } " hosts" @if war.round < known.round { " the next" } }
                }
            }
            (board.hand(opponent(near)))
            div.arena {
                ul.temple.chosen[known.pillar.is_some()] aria-label="The four pillars" { @for element in Element::ALL { (board.pillar(element)) } }
                // The script shows a new roll before the rest of the page, and lets it be seen.
                div #stage data-roll=[war.dice.map(|_| &board.round_id)] { (board.war(near)) }
            }
            (board.hand(near))
        }
    }
}

pub(super) fn die(die: Die) -> Markup {
    html! { svg.die role="img" aria-label={ "rolled " (die.to_string()) } { use href={ "#die-" (die.to_string()) } {} } }
}

impl Board<'_> {
    fn hand(&self, seat: Seat) -> Markup {
        html! {
            div.hand id={ "hand-" (seat.index()) } {
                h3 { (marble(seat)) bdi { (self.scene.name(seat)) } (self.scene.tags(seat)) }
                ul {
                    @for (slot, card) in HandSlot::ALL.into_iter().zip(self.known.hand(seat)) {
                        @let is_sent = self.known.sent[seat].is_some_and(|(sent, _)| sent == slot);
                        @let send = Some(Action::Send(slot)).filter(|_| self.scene.own == Some(seat));
                        @let view = send.and_then(|send| self.may(send));
                        li.sent[is_sent] data-mark=[self.scene.mark(|action| Some(action) == send)] id={ "g" (self.scene.game_number) "-god-" (seat.index()) "-" (slot.index()) } {
                            div.god { (self.god(card)) @if is_sent { span.ribbon { "sent" } } }
                            // The button lies over the card, so that the card stays in place as its bars move.
                            @if let Some(view) = view { (self.button(view, Action::Send(slot), "Send", card.name())) }
                        }
                    }
                }
            }
        }
    }

    fn god(&self, card: &Card) -> Markup {
        let (powers, full) = (card.powers(), f64::from(self.known.full_bar()));
        html! {
            span.title {
                span.medal aria-hidden="true" { (icon("wreath")) span { (card.name().chars().take(1).collect::<String>()) } }
                b data-overflow=[overflow(card.name(), 11)] { bdi { (card.name()) } }
            }
            small.description title=(card.description()) { bdi { (card.description()) } }
            @for element in Element::ALL {
                @let share = format!("{:.1}%", 100.0 * f64::from(powers[element]) / full);
                span class={ "power " (element.name()) @if self.known.pillar == Some(element) { " at-stake" } @if powers[element] == 0 { " drained" } } {
                    (icon(element))
                    span.unseen { (element.name()) " " }
                    svg.track aria-hidden="true" {
                        rect.groove width="100%" height="100%" rx="3" {}
                        rect.fill width=(share) height="100%" rx="3" {}
                    }
                    b { (powers[element]) }
                }
            }
        }
    }

    fn pillar(&self, element: Element) -> Markup {
        let (is_chosen, is_open) =
            (self.known.pillar == Some(element), self.known.is_open(element));
        html! {
            li id={ "pillar-" (element.name()) } class={ "pillar " (element.name()) @if !is_open { " closed" } }
                aria-current=[is_chosen.then_some("true")] data-mark=[self.scene.mark(|action| action == Action::Pillar(element))] {
                span.emblem { (icon(element)) }
                (icon(if is_open { "column" } else { "ruin" }))
                b { (element.name()) @if !is_open { span.unseen { " (closed)" } } }
                @if let Some(view) = self.may(Action::Pillar(element)) {
                    (self.button(view, Action::Pillar(element), "Choose", element.name()))
                }
            }
        }
    }

    /// The gods at the pillar, their dice, and the points that moved.
    fn war(&self, near: Seat) -> Markup {
        let Some(pillar) = self.war.pillar else {
            return html! { p.war.empty { "The host chooses where to fight." } };
        };
        let winner = self.war.dice.and_then(round_winner);
        let side = |seat: Seat| {
            let sent = self.war.sent_power(seat).zip(self.war.sent_card(seat));
            html! {
                div.fighter.won[winner == Some(seat)] {
                    @match sent {
                        Some(((before, after), card)) => span.entrant id={ (self.round_id) "-sent-" (seat.index()) } {
                            b data-overflow=[overflow(card.name(), 11)] { bdi { (card.name()) } }
                            span data-overflow=[overflow(&format!("{before}{after}"), 6)] {
                                (icon(pillar)) " " (before)
                                @if after != before { span.after { " → " b { (after) } } }
                            }
                        },
                        None => span.awaited { (marble(seat)) span.unseen { (self.scene.name(seat)) " has " } "yet to send" },
                    }
                    @if let Some(dice) = self.war.dice {
                        span.roll id={ (self.round_id) "-die-" (seat.index()) "-" (dice[seat].to_string()) } { (die(dice[seat])) }
                    }
                }
            }
        };
        html! {
            div class={ "war " (pillar.name()) } id={ (self.round_id) "-war" } role="group"
                aria-label={ "Round " (self.war.round) " at the " (pillar.name()) " pillar" } {
                (side(near))
                @match self.points_won(winner) {
                    Some(points) => b.points.leftward[winner == Some(near)] id={ (self.round_id) "-points" } {
                        @if winner == Some(near) { "◂ " (points) } @else { (points) " ▸" }
                    },
                    None => span.versus { @if self.war.dice.is_some() { "tie" } @else { "vs" } },
                }
                (side(opponent(near)))
            }
        }
    }

    fn points_won(&self, winner: Option<Seat>) -> Option<u32> {
        let (before, after) = self.war.sent_power(winner?)?;
        after.checked_sub(before)
    }

    fn may(&self, action: Action) -> Option<&View> {
        self.scene.asked().filter(|view| view.check(action).is_ok())
    }

    fn button(&self, view: &View, action: Action, verb: &str, name: &str) -> Markup {
        let answer = self.scene.narrator().spell(view, action);
        html! {
            button.choice.whole form="move" name="answer" value=(answer)
                aria-label={ (verb) " " (name) } {}
        }
    }
}

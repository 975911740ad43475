//! A table that is waiting for its players.

use super::parts::{bot_options, marble, name_field, opener};
use super::table::TablePage;
use crate::room::{Departure, Membership};
use crate::{GameOf, WebGame};
use maud::{Markup, html};
use tabletop::{Game, Seat};
use tabletop_text::counted;

impl<W: WebGame> TablePage<'_, W> {
    pub(super) fn lobby(&self) -> Markup {
        let free = self.table.players.iter().filter(|player| player.is_free).count();
        let is_seated = self.table.seat.is_some();
        html! {
            main #lobby .lobby {
                (self.notes(None))
                @if !is_seated {
                    section #join .sheet.stack aria-labelledby="join-title" {
                        h2 #join-title { "Join this table" }
                        @if self.visitor.membership == Membership::Stranger { p { (W::BLURB) } } @else { (self.membership()) }
                        @if !matches!(self.visitor.membership, Membership::Displaced(_) | Membership::Departed(Departure::Removed, _)) {
                            form #sit .stack method="post" action=(self.link("/seats")) data-send data-keep {
                                (name_field(self.visitor.name.as_deref().unwrap_or_default()))
                                button.primary { "Sit down" }
                            }
                        }
                    }
                }
                section #chairs class={ "felt " (GameOf::<W>::NAME) "-felt" } aria-labelledby="status" {
                    h2 #status tabindex="-1" { "Waiting for " (counted(free as u64, "more player")) }
                    ul.chairs { @for seat in Seat::all(GameOf::<W>::SEATS) { (self.chair(seat)) } }
                }
                section #invite .sheet.stack.invite aria-labelledby="invite-title" {
                    h2 #invite-title { "Invite friends" }
                    (self.invitation("link"))
                }
                @if is_seated {
                    form #bots .sheet.stack method="post" action=(self.link("/bots")) data-live data-keep {
                        label.field { span { "Or start now, with bots in the free seats" } select name="bot" { (bot_options::<W::Narrator>(true)) } }
                        button { "Start with bots" }
                    }
                }
            }
        }
    }

    fn chair(&self, seat: Seat) -> Markup {
        let (player, own) = (&self.table.players[seat], self.table.seat);
        html! {
            li.free[player.is_free] id={ "chair-" (seat.index()) (if player.is_free { "-free" } else { "" }) } {
                @if player.is_free {
                    span.marble.empty {} span.who { "Free seat" }
                    @if own.is_some() { button.quiet form="bots" name="seat" value=(seat.index()) { "Add a bot" } }
                } @else {
                    (marble(seat))
                    span.who {
                        b { bdi { (player.shown_name.as_deref().unwrap_or("A bot")) } }
                        @if own == Some(seat) { span.tag.you { "you" } (opener("menu", "Change name")) }
                        @if let Some(bot) = &player.bot { span.tag { (bot) } }
                    }
                    @if own == Some(seat) {
                        (self.form("/leave", html! { button.quiet { "Stand up" } }))
                    } @else if own.is_some() && own == self.table.maker {
                        (self.removal(seat, html! {
                            button.quiet aria-label={ "Remove " (self.table.name(seat)) } { "Remove" }
                        }))
                    }
                }
            }
        }
    }
}

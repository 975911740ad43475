//! A table that is waiting for its players.

use super::parts::{bot_options, copyable, marble, name_field, qr_code};
use crate::{GameOf, WebGame, links::Links, snapshot::SnapshotOf};
use maud::{Markup, html};
use tabletop::{Game, Seat};
use tabletop_text::counted;

pub(super) fn lobby<W: WebGame>(links: &Links, table: &SnapshotOf<W>) -> Markup {
    let free = table.players.iter().filter(|player| player.is_free).count();
    let address = links.shared(&links.to(format_args!("/t/{}", table.code)));
    html! {
        main.lobby {
            section class={ "felt " (GameOf::<W>::NAME) "-felt" } aria-labelledby="status" {
                h2 #status { "Waiting for " (counted(free as u64, "more player")) }
                ul.chairs { @for seat in Seat::all(GameOf::<W>::SEATS) { (chair::<W>(table, seat)) } }
            }
            @if table.seat().is_none() {
                form #sit .sheet.stack method="post" action=(links.table(table.code, "/seats")) data-keep {
                    h2 { "Join this table" }
                    p { (W::BLURB) }
                    (name_field())
                    button.primary { "Sit down" }
                }
            }
            section #invite .sheet.stack.invite aria-labelledby="invite-title" {
                h2 #invite-title { "Invite friends" }
                (qr_code(&address))
                p { "They scan this, open the link, or type the code " b.code { (table.code.as_str()) } " on the front page." }
                (copyable(&address))
                @if links.is_local {
                    p.notice { "Only this computer can open the link. For phones, start the server with " code { "--lan" } "." }
                }
            }
            @if table.seat().is_some() {
                form #bots .sheet.stack method="post" action=(links.table(table.code, "/bots")) data-live data-keep {
                    label.field { span { "Or start now, with bots in the free seats" } select name="bot" { (bot_options::<W>(true)) } }
                    button { "Start with bots" }
                }
            }
        }
    }
}

fn chair<W: WebGame>(table: &SnapshotOf<W>, seat: Seat) -> Markup {
    let player = &table.players[seat];
    html! {
        li.free[player.is_free] id={ "chair-" (seat.index()) (if player.is_free { "-free" } else { "" }) } {
            @if player.is_free {
                span.marble.empty {} span { "Free seat" }
                @if table.seat().is_some() {
                    button.quiet form="bots" name="seat" value=(seat.index()) { "Add a bot" }
                }
            } @else {
                (marble(seat))
                b { bdi { (player.name.as_deref().unwrap_or("A bot")) } }
                @if table.seat() == Some(seat) { span.tag.you { "you" } }
                @if let Some(bot) = &player.bot { span.tag { (bot) } }
            }
        }
    }
}

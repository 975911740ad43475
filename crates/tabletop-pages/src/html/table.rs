//! A table's page, and the part of it that the WebSocket sends again.

use super::layout::{page, top_bar};
use super::lobby::lobby;
use super::panel::panel;
use super::parts::{icon, opener, popover, rules};
use crate::snapshot::{Play, SnapshotOf};
use crate::{GameOf, Scene, WebGame, links::Links};
use maud::{Markup, html};
use tabletop::Game;
use tabletop_text::Narrator;

pub(crate) fn table<W: WebGame>(links: &Links, table: &SnapshotOf<W>) -> Markup {
    let body = html! {
        (live_part::<W>(links, table))
        (rules::<W>("rules", table.start.rules()))
        p #offline role="status" hidden { "Reconnecting…" }
        noscript { p.notice { "Without scripts, reload the page to see the others' moves." } }
    };
    page(links, &title::<W>(table), body)
}

pub(crate) fn live_part<W: WebGame>(links: &Links, table: &SnapshotOf<W>) -> Markup {
    let tools = html! { (opener("rules", "book", "Rules")) (opener("menu", "dots", "More")) };
    html! {
        div #page data-socket=(links.table(table.code, "/live")) data-title=(title::<W>(table)) {
            (top_bar(links, W::Narrator::TITLE, tools))
            @if table.is_seeded {
                p.notice { "This table's maker chose the seed, and so could know this game's luck and secrets." }
            }
            @if table.delays.cannot_store {
                p.notice role="alert" { "The server cannot store moves, so the game is paused. It keeps trying." }
            }
            @match &table.play {
                Some(play) => (game::<W>(links, table, play)),
                None => (lobby::<W>(links, table)),
            }
            (popover("menu", &format!("Table {}", table.code), menu::<W>(links, table)))
        }
    }
}

fn title<W: WebGame>(table: &SnapshotOf<W>) -> String {
    let state = match &table.play {
        None => "Waiting for players · ",
        Some(Play { prompt: Some(_), .. }) => "Your turn · ",
        Some(Play { ending: Some(_), .. }) => "Game over · ",
        Some(_) => "",
    };
    format!("{state}{}", W::Narrator::TITLE)
}

fn game<W: WebGame>(links: &Links, table: &SnapshotOf<W>, play: &Play<GameOf<W>>) -> Markup {
    let mut scene =
        Scene::<W>::new(&table.start, &table.players, play.game_number, table.viewer, &play.events);
    scene.asked = play.prompt.as_ref().map(|prompt| (prompt, &play.view));
    html! {
        main #game .play.watching[table.seat().is_none()].over[play.ending.is_some()] {
            (W::board(&scene))
            div #side .side {
                (panel(links, table, play, &scene))
                @if let Some(secret) = W::own_secret(&scene).filter(|_| play.ending.is_none()) {
                    section #own-secret .sheet.own-secret aria-label="Your secret" {
                        div.secret { (secret) }
                        p.if-covered { "Your secrets are covered." }
                        button #cover .tool type="button" data-cover {
                            (icon("eye")) span.secret { "Cover" } span.if-covered { "Uncover" }
                        }
                    }
                }
                (scene.log())
            }
        }
    }
}

fn menu<W: WebGame>(links: &Links, table: &SnapshotOf<W>) -> Markup {
    let link = |rest: &str| links.table(table.code, rest);
    html! {
        div.stack {
            p { "Anyone with this table's link or code can watch, and sees only what is public." }
            @if let Some(seat) = table.seat() {
                a.button href=(link("/device")) { "Move my seat to another device" }
                @if table.play.is_some() && !table.players[seat].away {
                    form method="post" action=(link("/away")) data-live {
                        button name="away" value="true" { "Leave my seat to a bot" }
                    }
                }
            }
            @if table.finished_games() > 0 {
                a.button href=(link(&format!("/games/{}", table.finished_games()))) { "Replay the last finished game" }
                a.button href=(link("/record")) download { "Download the finished games" }
            }
            @if W::DECK.is_some() { a.button href=(link("/GameCards.dat")) download { "Download the deck as it is now" } }
        }
    }
}

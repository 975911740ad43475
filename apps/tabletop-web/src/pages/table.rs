//! A table's page, and the part of it that the WebSocket sends again.

use super::layout::{page, top_bar};
use super::lobby::lobby;
use super::panel::panel;
use super::parts::{icon, opener, popover, rules};
use super::scene::{Asked, Draw, Scene};
use crate::site::Links;
use crate::table::{Play, Snapshot};
use maud::{Markup, html};
use tabletop_text::Narrator;

pub(crate) fn table<G: Draw>(links: &Links, table: &Snapshot<G>) -> Markup {
    let body = html! {
        (live_part(links, table))
        (rules::<G>("rules", table.start.rules()))
        p #offline role="status" hidden { "Reconnecting…" }
        noscript { p.notice { "Without scripts, reload the page to see the others' moves." } }
    };
    page(links, &title(table), body)
}

pub(crate) fn live_part<G: Draw>(links: &Links, table: &Snapshot<G>) -> Markup {
    let tools = html! { (opener("rules", "book", "Rules")) (opener("menu", "dots", "More")) };
    html! {
        div #page data-socket=(links.table(table.code, "/live")) data-title=(title(table)) {
            (top_bar(links, G::Narrator::TITLE, tools))
            @if table.is_seeded {
                p.notice { "This table's maker chose the seed, and so could know this game's luck and secrets." }
            }
            @if table.delays.cannot_store {
                p.notice role="alert" { "The server cannot store moves, so the game is paused. It keeps trying." }
            }
            @match &table.play {
                Some(play) => (game(links, table, play)),
                None => (lobby(links, table)),
            }
            (popover("menu", &format!("Table {}", table.code), menu(links, table)))
        }
    }
}

fn title<G: Draw>(table: &Snapshot<G>) -> String {
    let state = match &table.play {
        None => "Waiting for players · ",
        Some(Play { prompt: Some(_), .. }) => "Your turn · ",
        Some(Play { ending: Some(_), .. }) => "Game over · ",
        Some(_) => "",
    };
    format!("{state}{}", G::Narrator::TITLE)
}

fn game<G: Draw>(links: &Links, table: &Snapshot<G>, play: &Play<G>) -> Markup {
    let mut scene =
        Scene::new(&table.start, &table.players, play.game_number, table.viewer, &play.events);
    scene.asked = play.prompt.as_ref().map(|prompt| Asked { prompt, view: &play.view });
    html! {
        main #game .play.watching[table.seat().is_none()].over[play.ending.is_some()] {
            (G::board(&scene))
            div #side .side {
                (panel(links, table, play, &scene))
                @if let Some(secret) = G::own_secret(&scene).filter(|_| play.ending.is_none()) {
                    section #own-secret .sheet.own-secret aria-label="Your secret" {
                        div.secret { (secret) }
                        p.if-covered { "Your role and secrets are covered." }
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

fn menu<G: Draw>(links: &Links, table: &Snapshot<G>) -> Markup {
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
            @if G::HAS_DECK { a.button href=(link("/GameCards.dat")) download { "Download the deck as it is now" } }
        }
    }
}

//! The front page.

use super::layout::page;
use super::notes::UNSTORED;
use super::own_tables::own_tables;
use super::parts::{hidden, icon, name_field, opener, overlay, password_field, rules};
use crate::visitor::{Host, Visitor};
use crate::{GameOf, WebGame, catalog::Catalog, links::Links, own_tables::OwnTables};
use maud::{Markup, html};
use tabletop::Game;
use tabletop_text::{Narrator, Opponent};

pub fn home(visitor: &Visitor, catalog: &Catalog, own: &OwnTables) -> Markup {
    let links = &visitor.links;
    let body = html! {
        header.hero {
            (icon("logo"))
            h1 { (catalog.title) }
            @match visitor.name.as_deref() {
                None => p { (catalog.tagline) },
                Some("") => p { "You play with no name. " (opener("rename", "Choose one")) },
                Some(name) => p { "You play as " b { bdi { (name) } } ". " (opener("rename", "Change")) },
            }
        }
        main.front {
            div #yours .yours {
                @if visitor.host == (Host::Browser { can_store: false }) { p #unstored .sheet.own { (UNSTORED) } }
                (own_tables(links, catalog, own))
            }
            @for game in catalog.games.iter() { ((game.offer)(visitor)) }
            @if visitor.has_company() { (joining(links)) } @else { (opening(links)) }
            @if let Some(name) = &visitor.name {
                (overlay("rename", "Your name at new tables", html! {
                    form.inline method="post" action=(links.to("/name")) data-send { (name_field(name)) button.primary { "Save" } }
                }))
            }
        }
    };
    page(links, catalog.title, body)
}

fn joining(links: &Links) -> Markup {
    html! {
        form.sheet.inline.join method="post" action=(links.to("/join")) {
            label.field {
                span { "Have a table's code or link?" }
                input name="code" required autocomplete="off" autocapitalize="characters" spellcheck="false";
            }
            button { "Join" }
        }
    }
}

fn opening(links: &Links) -> Markup {
    html! {
        form.sheet.stack.join method="post" action=(links.to("/record")) enctype="multipart/form-data" data-send {
            label.field {
                span { "Have a record from the console, a league or a server?" }
                input type="file" name="record" required;
            }
            button { "Step through it" }
        }
    }
}

pub(crate) fn offer<W: WebGame>(visitor: &Visitor) -> Markup {
    let links = &visitor.links;
    let (title, rules_id) = (W::Narrator::TITLE, format!("{}-rules", GameOf::<W>::NAME));
    html! {
        section.sheet.game aria-label=(title) {
            div class={ "felt cover " (GameOf::<W>::NAME) "-felt" } aria-hidden="true" { (W::cover()) }
            div.stack {
                h2 { (title) }
                p { (W::BLURB) " " (opener(&rules_id, "How to play")) }
                form.stack method="post" action=(links.to("/tables")) data-send {
                    (hidden("game", GameOf::<W>::NAME))
                    (hidden("request_id", &visitor.request_id))
                    @if visitor.name.is_none() { (name_field("")) }
                    @if visitor.needs_password { (password_field()) }
                    fieldset.ladder {
                        legend.unseen { "The bots to play against" }
                        @for bot in Opponent::ladder::<W::Narrator>().iter().map(String::as_str) {
                            @let described = Opponent::named::<W::Narrator>(bot);
                            label {
                                input type="radio" name="bot" value=(bot) checked[bot == W::Narrator::USUAL_OPPONENT];
                                span { (described.map_or(bot, |opponent| opponent.level)) }
                                @if let Some(opponent) = described { small { b { (bot) } " " (opponent.style) "." } }
                            }
                        }
                    }
                    div.actions {
                        button.primary { "Play now" }
                        a.button href=(links.to(format_args!("/new/{}", GameOf::<W>::NAME))) data-takes-name {
                            @if visitor.has_company() { "Play with friends" } @else { "More choices" }
                        }
                    }
                }
            }
            (rules::<W>(&rules_id, GameOf::<W>::default().rules()))
        }
    }
}

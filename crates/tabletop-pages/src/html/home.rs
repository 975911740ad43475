//! The front page.

use super::layout::page;
use super::own_tables::own_tables;
use super::parts::{hidden, icon, name_field, opener, overlay, password_field, rules};
use crate::{GameOf, WebGame, catalog::Catalog, own_tables::OwnTables, visitor::Visitor};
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
            div #yours .yours { (own_tables(links, catalog, own)) }
            @for game in catalog.games.iter() { ((game.offer)(visitor)) }
            form.sheet.inline.join method="post" action=(links.to("/join")) {
                label.field {
                    span { "Have a table's code or link?" }
                    input name="code" required autocomplete="off" autocapitalize="characters" spellcheck="false";
                }
                button { "Join" }
            }
            @if let Some(name) = &visitor.name {
                (overlay("rename", "Your name at new tables", html! {
                    form.inline method="post" action=(links.to("/name")) data-send { (name_field(name)) button.primary { "Save" } }
                }))
            }
        }
    };
    page(links, catalog.title, body)
}

pub(crate) fn offer<W: WebGame>(visitor: &Visitor) -> Markup {
    let links = &visitor.links;
    let (title, rules_id) = (W::Narrator::TITLE, format!("{}-rules", GameOf::<W>::NAME));
    let roster = W::Narrator::roster();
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
                        @for bot in roster.names() {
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
                        a.button href=(links.to(format_args!("/new/{}", GameOf::<W>::NAME))) data-takes-name { "Play with friends" }
                    }
                }
            }
            (rules::<W>(&rules_id, GameOf::<W>::default().rules()))
        }
    }
}

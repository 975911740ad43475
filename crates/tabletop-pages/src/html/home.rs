//! The front page.

use super::layout::page;
use super::parts::{icon, rules};
use crate::{GameOf, WebGame, catalog::Catalog, code::Code, links::Links};
use maud::{Markup, html};
use tabletop::Game;
use tabletop_text::{Narrator, Opponent};

/// A table at which this browser has a seat.
pub struct OwnTable {
    pub code: Code,
    pub game: String,
    pub names: Vec<String>,
    pub has_begun: bool,
    pub is_over: bool,
}

pub fn home(links: &Links, catalog: &Catalog, own: &[OwnTable]) -> Markup {
    let body = html! {
        header.hero {
            (icon("logo"))
            h1 { (catalog.title) }
            p { (catalog.tagline) }
        }
        main.front {
            @for game in catalog.games.iter() { ((game.offer)(links)) }
            form.sheet.join action=(links.to("/join")) {
                label.field {
                    span { "Have a table's code?" }
                    input name="code" required autocomplete="off" autocapitalize="characters" spellcheck="false";
                }
                button { "Join" }
            }
            @if !own.is_empty() {
                section.sheet.own aria-labelledby="own" {
                    h2 #own { "Your tables" }
                    ul { @for table in own { li { (own_table(links, catalog, table)) } } }
                }
            }
        }
    };
    page(links, catalog.title, body)
}

pub(crate) fn offer<W: WebGame>(links: &Links) -> Markup {
    let (title, rules_id) = (W::Narrator::TITLE, format!("{}-rules", GameOf::<W>::NAME));
    let roster = W::Narrator::roster();
    html! {
        section.sheet.game aria-label=(title) {
            div class={ "felt cover " (GameOf::<W>::NAME) "-felt" } aria-hidden="true" { (W::cover()) }
            div.stack {
                h2 { (title) }
                p { (W::BLURB) " " button.link type="button" popovertarget=(rules_id) { "How to play" } }
                form.stack method="post" action=(links.to("/tables")) {
                    input type="hidden" name="game" value=(GameOf::<W>::NAME);
                    input type="hidden" name="name" data-remember;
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
                        a.button href=(links.to(format_args!("/new/{}", GameOf::<W>::NAME))) { "Play with friends" }
                    }
                }
            }
            (rules::<W>(&rules_id, GameOf::<W>::default().rules()))
        }
    }
}

fn own_table(links: &Links, catalog: &Catalog, table: &OwnTable) -> Markup {
    let title = catalog.find(&table.game).map(|game| game.title);
    html! {
        a href=(links.table(table.code, "")) {
            span { b { (title.unwrap_or("A game")) } small { (table.names.join(", ")) } }
            span.tag.you[!table.is_over] {
                @if table.is_over { "finished" } @else if table.has_begun { "in play" } @else { "waiting" }
            }
        }
    }
}

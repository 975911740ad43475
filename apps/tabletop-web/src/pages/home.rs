//! The front page.

use super::layout::page;
use super::parts::{icon, rules};
use super::scene::Draw;
use crate::code::Code;
use crate::game::{Start, WebGame, with_game};
use crate::site::Links;
use marble_core::MarbleMaster;
use maud::{Markup, html};
use tabletop_text::{Narrator, Opponent};
use wgg_core::WarOfGods;

/// A table at which this browser has a seat.
pub(crate) struct OwnTable {
    pub(crate) code: Code,
    pub(crate) game: String,
    pub(crate) names: Vec<String>,
    pub(crate) has_begun: bool,
    pub(crate) is_over: bool,
}

pub(crate) fn home(links: &Links, own: &[OwnTable]) -> Markup {
    let body = html! {
        header.hero {
            (icon("logo"))
            h1 { "Tabletop" }
            p { "Two small games. Play the bots now, or invite friends, each on their own phone." }
        }
        main.front {
            (game::<MarbleMaster>(links))
            (game::<WarOfGods>(links))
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
                    ul { @for table in own { li { (own_table(links, table)) } } }
                }
            }
        }
    };
    page(links, "Tabletop", body)
}

fn game<G: Draw>(links: &Links) -> Markup {
    let (title, rules_id) = (G::Narrator::TITLE, format!("{}-rules", G::NAME));
    let usual = G::first(&Start { rules: "{}".into(), card_file: None });
    html! {
        section.sheet.game aria-label=(title) {
            div class={ "felt cover " (G::NAME) "-felt" } aria-hidden="true" { (G::cover()) }
            div.stack {
                h2 { (title) }
                p { (G::BLURB) " " button.link type="button" popovertarget=(rules_id) { "How to play" } }
                form.stack method="post" action=(links.to("/tables")) {
                    input type="hidden" name="game" value=(G::NAME);
                    input type="hidden" name="name" data-remember;
                    fieldset.ladder {
                        legend.unseen { "The bots to play against" }
                        @for Opponent { bot, level, style } in G::Narrator::OPPONENTS {
                            label {
                                input type="radio" name="bot" value=(bot) checked[*bot == G::Narrator::USUAL_OPPONENT];
                                span { (level) }
                                small { b { (bot) } " " (style) "." }
                            }
                        }
                    }
                    div.actions {
                        button.primary { "Play now" }
                        a.button href=(links.to(format_args!("/new/{}", G::NAME))) { "Play with friends" }
                    }
                }
            }
            @if let Ok(usual) = usual { (rules::<G>(&rules_id, usual.rules())) }
        }
    }
}

fn own_table(links: &Links, table: &OwnTable) -> Markup {
    let title = with_game!(&*table.game, G => <G as WebGame>::Narrator::TITLE);
    html! {
        a href=(links.table(table.code, "")) {
            span { b { (title.unwrap_or("A game")) } small { (table.names.join(", ")) } }
            span.tag.you[!table.is_over] {
                @if table.is_over { "finished" } @else if table.has_begun { "in play" } @else { "waiting" }
            }
        }
    }
}

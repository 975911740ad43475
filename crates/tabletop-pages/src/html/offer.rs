//! One game's part of the front page.

use super::parts::{hidden, name_field, opener, password_field, rules};
use crate::{GameOf, WebGame, visitor::Visitor};
use maud::{Markup, html};
use tabletop::Game;
use tabletop_text::{Narrator, Opponent};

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
            (rules::<W::Narrator>(&rules_id, GameOf::<W>::default().rules()))
        }
    }
}

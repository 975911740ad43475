//! The form that makes a table.

use super::layout::simple_page;
use super::parts::{bot_options, hidden, marble, name_field, password_field};
use crate::{GameOf, WebGame, limits::DECK_BYTES, visitor::Visitor};
use maud::{Markup, html};
use tabletop::{Game, Seat};
use tabletop_session::HUMAN;
use tabletop_text::Narrator;

pub(crate) fn new_table<W: WebGame>(visitor: &Visitor) -> Markup {
    let links = &visitor.links;
    let has_company = visitor.has_company();
    let content = html! {
        form.stack method="post" action=(links.to("/tables")) enctype="multipart/form-data" data-send {
            h2 { "Make a table" }
            (hidden("game", GameOf::<W>::NAME))
            (hidden("request_id", &visitor.request_id))
            (hidden("seats", HUMAN))
            (name_field(visitor.name.as_deref().unwrap_or_default()))
            @if visitor.needs_password { (password_field()) }
            fieldset.stack {
                legend { "Who else plays?" }
                @for seat in Seat::all(GameOf::<W>::SEATS).skip(1) {
                    label.row {
                        (marble(seat))
                        span.unseen { "Seat " (seat.index() + 1) }
                        select name="seats" {
                            @if has_company { option value=(HUMAN) { "A friend" } }
                            (bot_options::<W::Narrator>(!has_company))
                        }
                    }
                }
            }
            @if has_company && W::Narrator::roster().has_advisor() {
                label.row { input type="checkbox" name="hints" value="true"; "Let everyone ask for hints" }
            }
            @if let Some(deck) = W::DECK {
                label.field {
                    span { "Your own deck, if you have one" }
                    input type="file" name="deck";
                    small {
                        "A text or CSV file of up to " (DECK_BYTES >> 10) " KiB, with a line for each god. "
                        "That has its name, a description, and its Earth, Water, Air and Fire: "
                        code { (deck.example_line) }
                    }
                }
            }
            details {
                summary { "Settings" }
                div.stack {
                    (W::settings())
                    label.field {
                        span { "Seed" }
                        input name="seed" inputmode="numeric" pattern="[0-9]*" placeholder="A new one";
                        small { "A seed repeats the first game's luck." @if has_company { " Everyone is told that you chose one." } }
                    }
                }
            }
            button.primary { "Make the table" }
        }
    };
    simple_page(links, W::Narrator::TITLE, content)
}

//! The front page.

use super::layout::page;
use super::notes::UNSTORED;
use super::own_tables::own_tables;
use super::parts::{icon, name_field, opener, overlay};
use crate::visitor::{Host, Visitor};
use crate::{catalog::Catalog, own_tables::OwnTables, visitor::Links};
use maud::{Markup, html};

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

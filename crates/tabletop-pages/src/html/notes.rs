//! Short notes beside the board. There is room for one at a time, so the script shows the first
//! that the person has not seen.

use super::log::SEEDED;
use super::parts::{hidden, icon, opener, overlay, sentence};
use super::table::TablePage;
use crate::{GameOf, Scene, WebGame, visitor::Host};
use maud::{Markup, html};
use tabletop::Game;

pub(super) const UNSTORED: &str =
    "This browser's storage is full or turned off, so closing the page loses your latest moves.";

impl<W: WebGame> TablePage<'_, W> {
    /// From the most pressing.
    pub(super) fn notes(&self, scene: Option<&Scene<W>>) -> Markup {
        let (table, own) = (self.table, self.table.seat);
        let of_table = |name: String, text| note(&format!("{}-{name}", table.code), false, text);
        let news = table.news.iter().rev().filter(|news| own.is_some() && news.by != own);
        html! {
            div #notes .notes {
                @if table.delays.cannot_store {
                    p #cannot-store .note { "The server cannot store moves, so the game is paused. It keeps trying." }
                }
                @if self.visitor.host == (Host::Browser { can_store: false }) { p #unstored .note { (UNSTORED) } }
                @for &(number, seat) in table.askers.iter().filter(|_| own.is_some()) {
                    div.note id={ "request-" (number) } {
                        p { "Request " (number) ": someone asks for " b { bdi { (table.name(seat)) } } "'s seat." }
                        (self.form("/admit", html! {
                            (hidden("number", number))
                            @if own != Some(seat) { button.quiet name="allow" value="true" { "Let in" } }
                            button.quiet name="allow" value="false" { "Refuse" }
                        }))
                    }
                }
                @for news in news { (of_table(format!("news-{}", news.number), html! { (news.text) })) }
                @if let Some(position) = self.last_move_by_a_bot() {
                    (note(&format!("{}-bot-{}-{position}", table.code, table.game_number), true,
                        html! { "A bot moved for you. " (opener("log", "See what it did")) }))
                }
                @if self.warns_of_seed() { (of_table("seeded".into(), html! { (SEEDED) })) }
                @if !table.deck_notes.is_empty() {
                    (of_table("deck".into(), html! {
                        "This table's deck has a warning. " (opener("deck-notes", "Read it"))
                    }))
                }
                @for tip in scene.filter(|_| own.is_some()).map(W::tips).unwrap_or_default() {
                    (note(&format!("tip-{}-{}", GameOf::<W>::NAME, tip.name), tip.is_secret, tip.text))
                }
            }
            @if !table.deck_notes.is_empty() { (overlay("deck-notes", "About this deck", self.deck_notes())) }
        }
    }

    pub(super) fn warns_of_seed(&self) -> bool {
        self.table.is_seeded && self.visitor.has_company()
    }

    pub(super) fn deck_notes(&self) -> Markup {
        html! { @for line in &self.table.deck_notes { p.item { (sentence(line)) } } }
    }

    /// Its position among the viewer's events. One who is away knows that a bot is playing.
    fn last_move_by_a_bot(&self) -> Option<usize> {
        let own = self.table.seat.filter(|&seat| !self.table.players[seat].away)?;
        let seen = &self.play?.log;
        let later = seen.entries().rev().position(|entry| entry.stood_in_for == Some(own))?;
        Some(seen.len() - 1 - later)
    }
}

fn note(name: &str, is_secret: bool, text: Markup) -> Markup {
    html! {
        div.note.secret[is_secret] id={ "note-" (name) } data-note=(name) hidden {
            p { (text) }
            button.tool type="button" data-dismiss aria-label="Dismiss" { (icon("cross")) }
        }
    }
}

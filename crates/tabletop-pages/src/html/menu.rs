//! The menu: what is seldom done at a table, and putting things right.

use super::parts::{button_opener, hidden, name_field, overlay};
use super::table::TablePage;
use crate::{GameOf, WebGame, room::Membership};
use maud::{Markup, html};
use tabletop::{Game, Interactive, Seat};

impl<W: WebGame> TablePage<'_, W> {
    pub(super) fn menu(&self) -> Markup {
        let own = self.table.seat.filter(|_| !self.table.is_closed);
        let has_company = self.visitor.has_company();
        let content = html! {
            div.stack {
                @if has_company { (button_opener("share", "Invite people to watch")) }
                label.row.needs-script { input #sound type="checkbox"; "Play a sound when it is my turn" }
                @match own {
                    Some(own) => { (self.renaming(own)) @if has_company { (self.own_seat(own)) } },
                    None if self.table.is_closed => {},
                    None => (button_opener("ask", "Ask for my seat back")),
                }
                @if let Some(own) = own.filter(|_| has_company && own == self.table.maker) { (self.makers_tools(own)) }
                (self.finished_games())
                @if W::DECK.is_some() { a.button href=(self.link("/GameCards.dat")) download { "Download the deck as it is now" } }
            }
        };
        html! {
            (overlay("menu", &format!("Table {}", self.table.code), content))
            @if self.table.seat.is_none() { (overlay("ask", "Ask for your seat back", self.asking())) }
        }
    }

    fn renaming(&self, own: Seat) -> Markup {
        let name = self.table.name(own);
        html! {
            form.inline id={ "rename-" (name.replace(' ', "-")) } method="post" action=(self.link("/name")) data-live data-keep {
                (name_field(name))
                button { "Change" }
            }
        }
    }

    fn own_seat(&self, own: Seat) -> Markup {
        html! {
            a.button href=(self.link("/device")) { "Move my seat to another device" }
            @if self.play.is_some() && !self.table.players[own].away {
                (self.form("/away", html! { button name="away" value="true" { "Leave my seat to a bot for now" } }))
            }
            (confirm("leave", html! { "Stand up" }, html! {
                p { "You give up your seat for good. " (self.what_vacating_does()) }
                (self.form("/leave", html! { button.danger { "Yes, stand up" } }))
            }))
        }
    }

    fn makers_tools(&self, own: Seat) -> Markup {
        let is_taken = |&seat: &Seat| seat != own && !self.table.players[seat].is_free;
        html! {
            @for seat in Seat::all(GameOf::<W>::SEATS).filter(is_taken).filter(|_| self.play.is_some()) {
                (confirm(&format!("remove-{}", seat.index()), html! { span { "Remove " bdi { (self.table.name(seat)) } } }, html! {
                    p { (self.what_vacating_does()) }
                    (self.removal(seat, html! { button.danger { "Yes, remove them" } }))
                }))
            }
            (confirm("close", html! { "Close the table" }, html! {
                p { "This ends the table for everyone. Its finished games can still be replayed." }
                (self.form("/close", html! { button.danger { "Yes, close it" } }))
            }))
        }
    }

    /// The form says whom it removes, so that a repeat cannot remove whoever sits there next.
    pub(super) fn removal(&self, seat: Seat, button: Markup) -> Markup {
        let player = &self.table.players[seat];
        let name = player.name.as_deref().or(player.bot.as_deref()).unwrap_or_default();
        self.form(
            "/remove",
            html! { (hidden("seat", seat.index())) (hidden("name", name)) (button) },
        )
    }

    fn what_vacating_does(&self) -> &'static str {
        match self.play {
            Some(play) if play.log.outcome().is_some() => {
                "The seat will be free for the next game."
            }
            Some(_) if self.table.is_first_round => {
                "This game is then dealt again, once the seat is filled."
            }
            Some(_) => "A bot finishes this game in the seat, which is free for the next.",
            None => "The seat will be free.",
        }
    }

    fn asking(&self) -> Markup {
        let players = &self.table.players;
        let is_held = |&seat: &Seat| players[seat].bot.is_none() && !players[seat].is_free;
        let people = Vec::from_iter(Seat::all(players.len()).filter(is_held));
        html! {
            @if let Membership::Asking { number } = self.visitor.membership {
                p { "Yours is request " (number) "." }
                (self.form("/leave", html! { button { "Stop asking" } }))
            } @else if people.len() < 2 {
                p { "Only another player can let you back in, and nobody else has a seat here. So a lost seat cannot be given back." }
                a.button.primary href=(self.visitor.links.to("/")) { "Start a new game" }
            } @else {
                p {
                    "If you have lost the browser that you played in, another player can let you back in. "
                    "That works only once the seat has not been used for a while, and everyone is told."
                    @if GameOf::<W>::HAS_SECRETS { " You then play from the next game." }
                }
                form.actions method="post" action=(self.link("/ask")) data-send {
                    @for seat in people {
                        button name="seat" value=(seat.index()) { span { "I am " bdi { (self.table.name(seat)) } } }
                    }
                }
            }
        }
    }

    pub(super) fn finished_games(&self) -> Markup {
        html! {
            @if self.table.finished_games > 0 {
                a.button href=(self.link(&format!("/games/{}", self.table.finished_games))) { "Replay the last finished game" }
                a.button href=(self.link("/record")) download { "Download the record" }
            }
        }
    }
}

/// A button that first unfolds a question.
fn confirm(id: &str, label: Markup, question: Markup) -> Markup {
    html! { details.confirm id={ "confirm-" (id) } { summary.button { (label) } div.stack { (question) } } }
}

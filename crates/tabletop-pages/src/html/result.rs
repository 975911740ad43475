//! The panel at the end of a game.

use super::parts::{button_opener, hidden, icon, marble, overlay};
use super::table::TablePage;
use crate::{GameOf, Scene, WebGame, deck::Wear, log_view::LogView};
use maud::{Markup, html};
use tabletop::{Game, Seat};
use tabletop_session::Score;
use tabletop_text::Narrator;

impl<W: WebGame> TablePage<'_, W> {
    /// `wear` is the deck's, or `None` if someone has gone on to the next game already.
    pub(super) fn result(
        &self,
        scene: &Scene<W>,
        seen: &LogView<GameOf<W>>,
        score: &Score,
        wear: Option<Wear>,
    ) -> Markup {
        let winner = seen.outcome().and_then(|outcome| outcome.winner);
        let game = self.link(&format!("/games/{}", seen.game_number));
        let is_seated = self.table.seat().is_some();
        html! {
            p #latest .latest { (W::latest(scene)) }
            div.stack.result id={ "result-" (seen.game_number) } data-prompt {
                div.heading {
                    span.trophy aria-hidden="true" { (icon("wreath")) @if let Some(winner) = winner { (marble(winner)) } }
                    h2 #status tabindex="-1" {
                        @match winner {
                            None => "The game is a draw",
                            Some(_) if winner == self.table.seat() => "You win!",
                            Some(winner) => span { bdi { (scene.name(winner)) } " wins!" },
                        }
                    }
                }
                @if score.games() > 1 {
                    p.explanation.score {
                        "Games won: "
                        @for seat in Seat::all(GameOf::<W>::SEATS).filter(|&seat| score.wins(seat) > 0) {
                            span { (marble(seat)) span.unseen { (scene.name(seat)) } " " b { (score.wins(seat)) } } " "
                        }
                        @if score.draws() > 0 { span { "drawn " b { (score.draws()) } } }
                    }
                }
                @if is_seated { (self.going_on(seen.game_number, wear)) } @else { (self.membership()) }
                div.actions {
                    @if is_seated && W::Narrator::roster().has_advisor() {
                        a.button.quiet href={ (game) "/review" } { "Review my choices" }
                    }
                    a.button.quiet href=(game) { "Replay" }
                }
            }
        }
    }

    fn going_on(&self, after: u32, wear: Option<Wear>) -> Markup {
        let again = |buttons| self.form("/again", html! { (hidden("after", after)) (buttons) });
        let Some(wear) = wear else {
            return html! {
                p.explanation { "Someone has gone on to the next game." }
                (again(html! { button.primary { "Join the next game" } }))
            };
        };
        html! {
            @match wear {
                Wear::Worn => p.explanation { "The deck is worn, so its games will drag." },
                Wear::Exhausted => p.explanation { "The deck is exhausted, so it must be reset." },
                Wear::Playable => {},
            }
            (again(html! {
                @if wear != Wear::Exhausted { button.primary { "Play again" } }
                @if W::DECK.is_some() { (button_opener("reset", "Reset the deck")) }
            }))
            @if W::DECK.is_some() {
                (overlay("reset", "Reset the deck?", html! {
                    p {
                        "Every power goes back to what it was at first, and the next game begins."
                        @if self.visitor.has_company() { " Everyone is told." }
                    }
                    @if !self.table.deck_notes.is_empty() { p { "The deck was uploaded with this warning:" } (self.deck_notes()) }
                    p { a href=(self.link("/GameCards.dat")) download { "Download the deck first" } ", if you want to keep its powers." }
                    (again(html! { button.danger name="reset" value="true" { "Reset it, and play" } }))
                }))
            }
        }
    }
}

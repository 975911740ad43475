//! The panel at the end of a game.

use super::parts::{button_opener, hidden, icon, marble, overlay};
use super::table::TablePage;
use crate::{GameOf, Scene, WebGame, deck::Wear, lineup::seat_of, snapshot::Play};
use maud::{Markup, html};
use tabletop::{Game, Seat};
use tabletop_session::Score;
use tabletop_text::Narrator;

impl<W: WebGame> TablePage<'_, W> {
    pub(super) fn result(&self, scene: &Scene<W>, play: &Play<GameOf<W>>) -> Markup {
        let (table, winner) = (self.table, play.log.outcome().and_then(|outcome| outcome.winner));
        let game = self.link(&format!("/games/{}", table.game_number));
        let people = table.lineups.of(table.game_number).unwrap_or_default();
        let has_played =
            table.person(self.visitor.membership).and_then(|own| seat_of(people, own)).is_some();
        let verdict = scene.log.last().and_then(|logged| logged.sentences.last());
        html! {
            p #latest .latest { (W::latest(scene)) }
            div.stack.result id={ "result-" (table.game_number) } data-prompt {
                div.heading {
                    span.trophy aria-hidden="true" { (icon("wreath")) @if let Some(winner) = winner { (marble(winner)) } }
                    h2 #status tabindex="-1" {
                        @match winner {
                            None => "The game is a draw",
                            Some(_) if winner == table.seat => "You win!",
                            Some(winner) => span { bdi { (scene.name(winner)) } " wins!" },
                        }
                    }
                }
                @if let Some(why) = verdict.filter(|_| winner.is_none()) { p.explanation { (scene.styled(why)) } }
                @if table.lineups.total(Score::games) > 1 { (self.score()) }
                div #going-on .stack { @if table.seat.is_some() { (self.going_on(play.wear)) } @else { (self.membership()) } }
                @if W::DECK.is_some() && table.seat.is_some() { (overlay("reset", "Reset the deck?", self.resetting())) }
                div.actions {
                    @if has_played && W::Narrator::roster().has_advisor() {
                        a.button.quiet href={ (game) "/review" } { "Review my choices" }
                    }
                    a.button.quiet href=(game) { "Replay" }
                }
            }
        }
    }

    fn score(&self) -> Markup {
        let (table, draws) = (self.table, self.table.lineups.total(Score::draws));
        let wins = Seat::all(GameOf::<W>::SEATS)
            .map(|seat| (seat, table.lineups.wins(table.players[seat].person)));
        html! {
            p.explanation.score {
                "Games won: "
                @for (seat, wins) in wins.filter(|&(_, wins)| wins > 0) {
                    span { (marble(seat)) span.unseen { (table.name(seat)) } " " b { (wins) } } " "
                }
                @if draws > 0 { span { "drawn " b { (draws) } } }
            }
        }
    }

    /// The script leaves a result on the screen when someone else goes on, and puts this under it.
    pub(super) fn call_to_this_game(&self) -> Markup {
        let number = self.table.game_number;
        let state = match self.play {
            None => "is waiting for players.",
            Some(Play { prompt: Some(_), .. }) => "waits for your move.",
            Some(play) if play.log.outcome().is_some() => "is over too.",
            Some(_) => "has begun.",
        };
        html! {
            template #call {
                div #going-on .stack {
                    p.call { "This was game " span data-shown-game {} ". " b { "Game " (number) " " (state) } }
                    (self.again(number - 1, html! { button.primary { "Go to game " (number) } }))
                }
            }
        }
    }

    fn going_on(&self, wear: Option<Wear>) -> Markup {
        html! {
            @match wear {
                Some(Wear::Worn) => p.explanation { "The deck is worn: a third of its powers are at 0, so games will drag." },
                Some(Wear::Exhausted) => p.explanation { "No two gods have any element left to fight with, so the deck must be reset." },
                _ => {},
            }
            (self.again(self.table.game_number, html! {
                @if wear != Some(Wear::Exhausted) { button.primary { "Play again" } }
                @if W::DECK.is_some() { (button_opener("reset", "Reset the deck")) }
            }))

        }
    }

    fn again(&self, after: u32, buttons: Markup) -> Markup {
        self.form("/again", html! { (hidden("after", after)) (buttons) })
    }

    fn resetting(&self) -> Markup {
        html! {
            p {
                "Every power goes back to what it was at first, and the next game begins."
                @if self.visitor.has_company() { " Everyone is told." }
            }
            @if !self.table.deck_notes.is_empty() { p { "The deck was uploaded with this warning:" } (self.deck_notes()) }
            p { a href=(self.link("/GameCards.dat")) download { "Download the deck first" } ", if you want to keep its powers." }
            (self.again(self.table.game_number, html! { button.danger name="reset" value="true" { "Reset it, and play" } }))
        }
    }
}

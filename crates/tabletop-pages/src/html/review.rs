//! A person's costliest choices in a finished game, one at a time on the board.

use super::layout::simple_page;
use super::looking_back::PastPage;
use super::parts::sentence;
use crate::{Scene, WebGame};
use maud::{Markup, html};
use tabletop::Seat;
use tabletop_session::Review;
use tabletop_text::counted;

impl<W: WebGame> PastPage<'_, W> {
    /// The page for the mistake that is `shown`, counted from 1.
    pub(crate) fn review(&self, seat: Seat, review: &Review<W::Narrator>, shown: usize) -> Markup {
        let (game, count) = (&self.game, review.mistakes.len());
        let shown = shown.min(count).max(1);
        let summary = html! {
            @match game.stand_ins_for(seat) {
                0 => (review.summary()),
                moves => {
                    @if review.choices > 0 { (review.summary()) " " }
                    "A bot made " (counted(moves as u64, "move")) " for you, which the review leaves out."
                },
            }
        };
        let Some(mistake) = review.mistakes.get(shown - 1) else {
            let content = html! {
                p #summary .lead { (summary) }
                a.button.primary href=(self.link("")) { "Back to the table" }
            };
            return simple_page(&self.asked.visitor.links, "Review", content);
        };

        let seen = game.seen_after(mistake.moves_before, seat.into());

        let mut scene = Scene::<W>::new(&seen, &game.players);
        let (played, better) = (mistake.played, mistake.better.advice.action);
        scene.reviewed = Some([played, better]);
        let [low, high] = mistake.percents();
        let replay = self.link_to_game(game.number);
        let go = |label: &str, to: usize| html! { a.button.quiet href={ (replay) "/review?choice=" (to) } { (label) } };
        let panel = html! {
            p #summary .explanation { (summary) }
            h2 #status { (mistake.title()) }
            dl.mistake {
                dt { "You chose" } dd { (W::describe(&scene, &mistake.view, played)) } dd.loss { (low) "%" }
                dt { "Better" } dd { b { (W::describe(&scene, &mistake.view, better)) } } dd.gain { b { (high) "%" } }
            }
            p.explanation { (sentence(&mistake.better.advice.reason)) " The figures are the expert bot's estimates of your chance to win." }
            nav.actions aria-label="Review" {
                @if shown > 1 { (go("Previous", shown - 1)) }
                a.button.quiet href=(self.link_to_step(mistake.moves_before, Some(seat))) { "Replay from here" }
                @if shown < count { (go("Next", shown + 1)) }
            }
        };
        self.with_board(&format!("Review {shown}/{count}"), &scene, panel)
    }
}

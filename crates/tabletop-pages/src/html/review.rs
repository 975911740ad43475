//! A person's costliest choices in a finished game.

use super::layout::simple_page;
use super::parts::sentence;
use crate::code::Code;
use crate::links::Links;
use maud::{Markup, html};
use tabletop::Seat;
use tabletop_session::Review;
use tabletop_text::Narrator;

pub(crate) fn review<N: Narrator>(
    links: &Links,
    code: Code,
    game_number: u32,
    seat: Seat,
    review: &Review<N>,
) -> Markup {
    let replay = links.table(code, &format!("/games/{game_number}"));
    let content = html! {
        div.stack.review {
            p #summary { (review.summary()) }
            @for mistake in &review.mistakes {
                @let ([played, better], [low, high]) = (mistake.spelled(), mistake.percents());
                section.stack.mistake {
                    h2 { (mistake.title()) }
                    dl {
                        dt { "You chose" } dd { bdi { (played) } } dd.loss { (low) "% to win" }
                        dt { "Better" } dd { b { bdi { (better) } } } dd.gain { b { (high) "% to win" } }
                    }
                    p { (sentence(&mistake.better.advice.reason)) }
                    a href={ (replay) "?step=" (mistake.moves_before) "&as=" (seat.index()) } { "See the table as you saw it" }
                }
            }
            @if !review.mistakes.is_empty() { p.explanation { "The chances are the expert bot's estimates." } }
            a.button.primary href=(links.table(code, "")) { "Back to the table" }
        }
    };
    simple_page(links, &format!("Review of game {game_number}"), content)
}

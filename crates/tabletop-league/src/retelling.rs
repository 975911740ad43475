//! A game in a page, round by round as one seat saw it.

use maud::{Markup, html};
use std::{fs::File, io::BufReader, path::Path};
use tabletop::{Log, Seat, record::Reader};
use tabletop_session::Mistake;
use tabletop_text::{Mark, Narrator, Text};

pub(crate) fn read<N: Narrator>(record: &Path) -> Option<Log<N::Game>> {
    Reader::new(BufReader::new(File::open(record).ok()?)).next()?.ok()
}

/// Each of the `mistakes` comes just before its move.
pub(crate) fn retold<N: Narrator>(
    log: &Log<N::Game>,
    seat: Seat,
    mistakes: &[Mistake<N>],
) -> Option<Markup> {
    let mut narrator = N::new(log.header(), seat.into()).ok()?;
    Some(html! {
        div.game {
            @for (at, step) in log.steps(0).enumerate() {
                @if let Some(mistake) = mistakes.iter().find(|mistake| mistake.moves_before == at) {
                    p.mistake { b { "A costly choice. " } (mistake.verdict()) " Why: " (mistake.better.advice.reason) "." }
                }
                @for event in step.seen_by(seat) {
                    @for sentence in narrator.narrate(event) { p.round[N::begins_round(event)] { (styled(&sentence, seat)) } }
                }
            }
        }
    })
}

fn styled(text: &Text, own: Seat) -> Markup {
    html! {
        @for span in text.spans() {
            @if span.mark == Mark::Name(own) { b { (span.text) } } @else { (span.text) }
        }
    }
}

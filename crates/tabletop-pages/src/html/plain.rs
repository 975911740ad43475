//! The pictures of a game that draws none of its own.

use super::Tip;
use super::parts::{marble, sentence};
use crate::{GameOf, Scene, WebGame};
use maud::{Markup, html};
use tabletop::{Game, Interactive, Seat, Viewer};
use tabletop_text::{Narrator, Transcript};

/// With more legal moves than this, a move is typed.
const MOST_BUTTONS: u32 = 60;

pub(crate) fn cover<W: WebGame>() -> Markup {
    html! { div.plain-cover { @for seat in Seat::all(GameOf::<W>::SEATS) { (marble(seat)) } } }
}

pub(crate) fn tips<W: WebGame>(scene: &Scene<W>) -> Vec<Tip> {
    let opening = scene.narrator().opening();
    let text = html! { @for line in &opening { (scene.styled(line)) " " } };
    Vec::from_iter((!opening.is_empty()).then_some(Tip { name: "opening", text, is_secret: false }))
}

pub(crate) fn board<W: WebGame>(scene: &Scene<W>) -> Markup {
    html! {
        section #board .felt.board aria-labelledby="round" {
            header { h2 #round tabindex="-1" { @if scene.round == 0 { "The players" } @else { "Round " (scene.round) } } }
            ul.plain-players {
                @for seat in Seat::all(GameOf::<W>::SEATS) {
                    li aria-current=[(scene.turn == Some(seat)).then_some("true")] { (scene.player(seat)) }
                }
            }
        }
    }
}

pub(crate) fn controls<W: WebGame>(scene: &Scene<W>, view: &<GameOf<W> as Game>::View) -> Markup {
    let narrator = scene.narrator();
    html! {
        @for line in narrator.choice_lines(view) { p { (scene.styled(&line)) } }
        @match GameOf::<W>::legal_count(view) {
            0 => button.primary name="answer" value="ready" { "Ready" },
            1..=MOST_BUTTONS => div.actions.moves {
                @for action in GameOf::<W>::legal(view) {
                    @let label = sentence(&narrator.spell(view, action));
                    (scene.button(action, html! { (label.trim_end_matches('.')) }))
                }
            },
            _ => {
                @let prompt = narrator.prompt(view);
                label.field id=(scene.id("typed")) data-keep {
                    span { (prompt.syntax) }
                    input name="answer" required autocomplete="off";
                    small { (prompt.choices) }
                }
                button.primary { "Play" }
            },
        }
    }
}

pub(crate) fn own_secret<W: WebGame>(scene: &Scene<W>) -> Option<Markup> {
    let has_secrets = GameOf::<W>::HAS_SECRETS && matches!(scene.viewer(), Viewer::Seat(_));
    has_secrets.then(|| {
        html! {
            @match scene.latest_secret() {
                Some(logged) => p { (scene.tell(logged)) },
                None => p.explanation { "What only you know will show here." },
            }
        }
    })
}

//! The pictures of a game that draws none of its own.

use super::parts::{marble, sentence};
use crate::scene::NarratedScene;
use maud::{Markup, html};
use tabletop::{Game, Interactive, Seat, Viewer};
use tabletop_text::Transcript;

/// With more legal moves than this, a move is typed.
const MOST_BUTTONS: u32 = 60;

/// Something that a newcomer is told once, when it first matters.
pub struct Tip {
    /// The browser remembers it by this.
    pub name: &'static str,
    pub text: Markup,
    /// Whether it would give the viewer's role away to someone looking over their shoulder.
    pub is_secret: bool,
}

pub(crate) fn cover<N: Transcript>() -> Markup {
    html! { div.plain-cover { @for seat in Seat::all(N::Game::SEATS) { (marble(seat)) } } }
}

pub(crate) fn tips<N: Transcript>(scene: &NarratedScene<N>) -> Vec<Tip> {
    let opening = scene.narrator().opening();
    let text = html! { @for line in &opening { (scene.styled(line)) " " } };
    Vec::from_iter((!opening.is_empty()).then_some(Tip { name: "opening", text, is_secret: false }))
}

pub(crate) fn board<N: Transcript>(scene: &NarratedScene<N>) -> Markup {
    html! {
        section #board .felt.board aria-labelledby="round" {
            header { h2 #round tabindex="-1" { @if scene.round == 0 { "The players" } @else { "Round " (scene.round) } } }
            ul.plain-players {
                @for seat in Seat::all(N::Game::SEATS) {
                    li aria-current=[(scene.turn == Some(seat)).then_some("true")] { (scene.player(seat)) }
                }
            }
        }
    }
}

pub(crate) fn controls<N: Transcript>(
    scene: &NarratedScene<N>,
    view: &<N::Game as Game>::View,
) -> Markup {
    let narrator = scene.narrator();
    html! {
        @for line in narrator.choice_lines(view) { p { (scene.styled(&line)) } }
        @match N::Game::legal_count(view) {
            0 => button.primary name="answer" value="ready" { "Ready" },
            1..=MOST_BUTTONS => div.actions.moves {
                @for action in N::Game::legal(view) {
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

pub(crate) fn own_secret<N: Transcript>(scene: &NarratedScene<N>) -> Option<Markup> {
    let has_secrets = N::Game::HAS_SECRETS && matches!(scene.viewer(), Viewer::Seat(_));
    has_secrets.then(|| {
        html! {
            @match scene.latest_secret() {
                Some(logged) => p { (scene.tell(logged)) },
                None => p.explanation { "What only you know will show here." },
            }
        }
    })
}

//! What a game brings to the browser.

use crate::html::plain::{self, Tip};
use crate::{deck::Deck, error::Result, scene::NarratedScene};
use maud::{Markup, html};
use serde_json::Value;
use tabletop::{Game, Seat};
use tabletop_text::{Narrator, Transcript};

/// The rules that a [`WebGame`] is for.
pub type GameOf<W> = <<W as WebGame>::Narrator as Narrator>::Game;

/// What a [`WebGame`]'s pictures are drawn from.
pub type Scene<'a, W> = NarratedScene<'a, <W as WebGame>::Narrator>;

/// A game in a browser. Each picture has a plain default, and is made with
/// [maud](https://maud.lambda.xyz), which escapes people's names.
pub trait WebGame: Sized + 'static {
    /// The game, its words and its bots.
    type Narrator: Transcript<Game: Default>;
    /// What the game is, for the front page.
    const BLURB: &'static str = "";
    /// CSS for the game's own pictures. Every page has it.
    const STYLE: &'static str = "";

    /// A picture for the front page.
    fn cover() -> Markup {
        plain::cover::<Self::Narrator>()
    }

    /// The table itself. By default it lists the players.
    fn board(scene: &Scene<Self>) -> Markup {
        plain::board(scene)
    }

    /// What the viewer makes their move with. By default it is a [button](NarratedScene::button) for each
    /// legal move, or a field to type in if there are very many.
    fn controls(scene: &Scene<Self>, view: &<GameOf<Self> as Game>::View) -> Markup {
        plain::controls(scene, view)
    }

    /// What the viewer should keep in mind and others must not see. By default it is the last
    /// private event of this round.
    fn own_secret(scene: &Scene<Self>) -> Option<Markup> {
        plain::own_secret(scene)
    }

    /// What has just happened, in a line or two.
    fn latest(scene: &Scene<Self>) -> Markup {
        scene.tell_latest(|event| !Self::Narrator::begins_round(event))
    }

    /// A move in a hint or a review, to follow "you chose".
    fn describe(
        scene: &Scene<Self>,
        view: &<GameOf<Self> as Game>::View,
        action: <GameOf<Self> as Game>::Action,
    ) -> Markup {
        html! { (scene.narrator().spell(view, action)) }
    }

    /// What a newcomer should know at this moment, from the most pressing.
    fn tips(scene: &Scene<Self>) -> Vec<Tip> {
        plain::tips(scene)
    }

    /// The card file that it is played with.
    const DECK: Option<Deck<GameOf<Self>>> = None;

    /// The fields for the settings, named `rules.KEY`.
    fn settings() -> Markup {
        html! {}
    }

    /// Says in plain words which of those fields is wrong. A blank one is left out of `rules`.
    fn check_settings(_rules: &Value) -> Result<()> {
        Ok(())
    }

    /// Who is known to have the move.
    fn mover(scene: &Scene<Self>) -> Option<Seat> {
        scene.turn
    }

    /// The kind of move that the view's seat is asked for, as JSON clients are told it.
    fn asked(_view: &<GameOf<Self> as Game>::View) -> Value {
        "move".into()
    }
}

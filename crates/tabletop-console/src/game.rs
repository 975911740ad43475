//! What a program brings to the console.

use crate::Screen;
use tabletop::{Game, Interactive, Roster};
use tabletop_text::Transcript;

/// One game's bots, words and pictures. The pictures are for a terminal, and are drawn from a
/// narrator, which knows only what its viewer may know. A pipe gets the [`Transcript`] instead.
pub trait ConsoleGame {
    /// The rules.
    type Game: Interactive;
    /// The words.
    type Narrator: Transcript<Game = Self::Game>;
    /// What the user types to run the program.
    const PROGRAM: &'static str;
    /// Whether a person at a terminal who names no opponents is asked to choose them.
    const OFFERS_OPPONENTS: bool = false;

    /// The built-in bots.
    fn roster() -> Roster<Self::Game>;

    /// Draws the event that `narrator` observed last.
    fn draw_event(
        narrator: &Self::Narrator,
        screen: Screen,
        event: &<Self::Game as Game>::Event,
    ) -> String;

    /// Draws what the view's seat needs to see before it decides.
    fn draw_choices(
        narrator: &Self::Narrator,
        screen: Screen,
        view: &<Self::Game as Game>::View,
    ) -> String;

    /// Draws the same for someone who has not just watched the game.
    fn draw_position(
        narrator: &Self::Narrator,
        screen: Screen,
        view: &<Self::Game as Game>::View,
    ) -> String;
}

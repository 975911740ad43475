//! What a game brings to the console.

use crate::{CsvColumns, Screen};
use tabletop::{Game, Seat};
use tabletop_text::{Narrator, Paragraph, Transcript};

/// The rules that a [`ConsoleGame`] is for.
pub type GameOf<C> = <<C as ConsoleGame>::Narrator as Narrator>::Game;

/// A game as a console program. The pictures are for a terminal, and are drawn from a narrator,
/// which knows only what its viewer may know. By default they are the lines of the [`Transcript`],
/// which is what a pipe always gets.
pub trait ConsoleGame: 'static {
    /// The game, its words and its bots.
    type Narrator: Transcript<Game: Default>;
    /// What the user types to run the program.
    const PROGRAM: &'static str;
    /// What `--version` prints. By default there is no such flag.
    const VERSION: Option<&'static str> = None;

    /// The built-in bots whose names a release let `--bot` use. Such a bot takes their place.
    const REPLACEABLE_BOTS: &'static [&'static str] = &[];

    /// What a newcomer must know before their first question.
    fn primer() -> Vec<Paragraph> {
        Vec::new()
    }

    /// The game's own columns in a CSV file.
    fn columns() -> CsvColumns<Self::Narrator> {
        CsvColumns::default()
    }

    /// What a league's feedback calls a seat's role, in a game that has had its first move.
    fn role(_begun: &GameOf<Self>, seat: Seat) -> String {
        seat.to_string()
    }

    /// Draws the event that `narrator` observed last.
    fn draw_event(
        narrator: &Self::Narrator,
        screen: Screen,
        event: &<GameOf<Self> as Game>::Event,
    ) -> String {
        let gap = if Self::Narrator::begins_round(event) { "\n" } else { "" };
        format!("{gap}{}", screen.lines("  ", &narrator.event_lines(event)))
    }

    /// Draws what the view's seat needs to see before it decides.
    fn draw_choices(
        narrator: &Self::Narrator,
        screen: Screen,
        view: &<GameOf<Self> as Game>::View,
    ) -> String {
        screen.lines("  ", &narrator.choice_lines(view))
    }

    /// Draws the same for someone who has not just watched the game.
    fn draw_position(
        narrator: &Self::Narrator,
        screen: Screen,
        view: &<GameOf<Self> as Game>::View,
    ) -> String {
        Self::draw_choices(narrator, screen, view)
    }
}

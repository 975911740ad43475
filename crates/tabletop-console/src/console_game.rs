//! What a game brings to the console.

use crate::Screen;
use tabletop::{Game, Seat};
use tabletop_files::spreadsheet::Cells;
use tabletop_text::{Narrator, Paragraph, Transcript};

/// The rules that a [`ConsoleGame`] is for.
pub type GameOf<C> = <<C as ConsoleGame>::Narrator as Narrator>::Game;
type ViewOf<C> = <GameOf<C> as Game>::View;
type EventOf<C> = <GameOf<C> as Game>::Event;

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

    /// The bots that a league enters by default, if not all.
    const LEAGUE_BOTS: Option<&'static str> = None;
    /// The game's own columns in a CSV file of games.
    const GAME_COLUMNS: &'static [&'static str] = &[];
    /// The same in a file of rounds.
    const ROUND_COLUMNS: &'static [&'static str] = &[];

    /// What a newcomer must know before their first question.
    fn primer() -> Vec<Paragraph> {
        Vec::new()
    }

    /// Adds a seat's cells for the [`GAME_COLUMNS`](Self::GAME_COLUMNS).
    fn game_cells(
        _after_first_round: &Self::Narrator,
        _seat: Seat,
        _cells: &mut Cells,
    ) -> Option<()> {
        None
    }

    /// Adds a seat's cells for the [`ROUND_COLUMNS`](Self::ROUND_COLUMNS).
    fn round_cells(
        _after_the_round: &Self::Narrator,
        _seat: Seat,
        _cells: &mut Cells,
    ) -> Option<()> {
        None
    }

    /// Draws the event that `narrator` observed last.
    fn draw_event(narrator: &Self::Narrator, screen: Screen, event: &EventOf<Self>) -> String {
        let gap = if Self::Narrator::begins_round(event) { "\n" } else { "" };
        format!("{gap}{}", screen.lines("  ", &narrator.event_lines(event)))
    }

    /// Draws what the view's seat needs to see before it decides.
    fn draw_choices(narrator: &Self::Narrator, screen: Screen, view: &ViewOf<Self>) -> String {
        screen.lines("  ", &narrator.choice_lines(view))
    }

    /// Draws the table for `board` and for a review.
    fn draw_position(narrator: &Self::Narrator, screen: Screen, view: &ViewOf<Self>) -> String {
        let choices = Self::draw_choices(narrator, screen, view);
        if choices.is_empty() { screen.lines("  ", &narrator.board_lines(view)) } else { choices }
    }
}

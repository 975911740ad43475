//! `board` and `history` at a prompt. Both are made from what one viewer has been shown.

use crate::{ConsoleGame, GameOf, Screen};
use std::fmt::Debug;
use tabletop::Game;
use tabletop_text::{Narrator, Transcript};

pub(crate) const LOOKING_BACK: &str =
    "Type board to see the table, or history to see the game so far.";

/// What the person at the screen can look back at, in any game.
pub(crate) trait Recall: Debug {
    fn board(&self, screen: Screen) -> String;
    fn history(&self, screen: Screen) -> String;
}

/// What one viewer has been shown of a game.
pub(crate) struct Memory<C: ConsoleGame> {
    /// Before the first event.
    pub(crate) narrator: C::Narrator,
    pub(crate) events: Vec<<GameOf<C> as Game>::Event>,
    pub(crate) view: <GameOf<C> as Game>::View,
}

impl<C: ConsoleGame> Recall for Memory<C> {
    fn board(&self, screen: Screen) -> String {
        let mut narrator = self.narrator.clone();
        self.events.iter().for_each(|event| narrator.observe(event));
        let board = C::draw_position(&narrator, screen, &self.view);
        if board.is_empty() { "There is no board to show; try history.".into() } else { board }
    }

    fn history(&self, screen: Screen) -> String {
        let mut narrator = self.narrator.clone();
        let mut lines = narrator.opening_lines();
        for event in &self.events {
            narrator.observe(event);
            lines.extend(narrator.event_lines(event));
        }
        screen.lines("", &lines)
    }
}

impl<C: ConsoleGame> Debug for Memory<C> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Memory").finish_non_exhaustive()
    }
}

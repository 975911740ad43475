//! What a program does between games.

use anyhow::Result;
use tabletop::Game;

/// What a program does between games. By default nothing lasts, and a person plays one game.
pub trait Series<G: Game> {
    /// Whether a game depends on those before it in the run.
    const CARRIES_OVER: bool = false;

    /// Saves what outlasts a game that has ended or been left. No signal cuts this short.
    fn save(&mut self, _game: &G) -> Result<()> {
        Ok(())
    }

    /// Whether a save has changed a file, so that the run's flags would now give another game.
    fn has_saved(&self) -> bool {
        false
    }

    /// Warns of anything that a finished game has left behind.
    fn warn_after(&self, _game: &G) {}

    /// The game to follow one that began as `first` and ended as `last`, or `None` to stop.
    fn next(&mut self, first: &G, _last: &G, with_person: bool) -> Result<Option<G>> {
        Ok((!with_person).then(|| first.clone()))
    }
}

impl<G: Game> Series<G> for () {}

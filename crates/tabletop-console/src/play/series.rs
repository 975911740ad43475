//! What a program does between games.

use anyhow::Result;
use tabletop::Game;

/// Asks a person a question that has no mark at its end yet. The second text says what Y and N do.
pub type Confirm<'a> = &'a dyn Fn(&str, &str) -> Result<bool>;

/// What a program does between games. By default nothing lasts from one to the next.
pub trait Series<G: Game> {
    /// Whether a game depends on those before it, in this run or in earlier ones.
    const CARRIES_OVER: bool = false;

    /// Saves what outlasts a game that has ended or been left. No signal cuts this short.
    fn save(&mut self, _game: &G) -> Result<()> {
        Ok(())
    }

    /// The game to follow one that began as `first` and ended as `last`, or `None` to stop. There is
    /// a way to `confirm` if a person is playing.
    fn next(&mut self, first: &G, _last: &G, confirm: Option<Confirm>) -> Result<Option<G>> {
        let goes_on = confirm
            .map_or(Ok(true), |confirm| confirm("Next game", "Y deals a new game. N leaves."))?;
        Ok(goes_on.then(|| first.clone()))
    }
}

impl<G: Game> Series<G> for () {}

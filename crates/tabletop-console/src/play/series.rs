//! What a program does between games.

use crate::Console;
use anyhow::Result;
use tabletop::Game;

/// What a program does between games. By default nothing lasts, and a person is offered the next game
/// only at a terminal.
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

    /// The game to follow one that began as `first` and ended as `last`, or `None` to stop. `person` is
    /// there if one is playing.
    fn next(&mut self, first: &G, _last: &G, person: Option<&AfterGame>) -> Result<Option<G>> {
        let goes_on = match person {
            Some(person) => {
                person.console.is_interactive()
                    && person.confirm("Next game", "Y deals a new game. N leaves.")?
            }
            None => true,
        };
        Ok(goes_on.then(|| first.clone()))
    }
}

/// A person whose game has just ended. At any question they can ask for a review of it.
pub struct AfterGame<'a> {
    pub(super) console: &'a Console,
    pub(super) review: Option<&'a dyn Fn() -> Result<()>>,
}

impl AfterGame<'_> {
    /// As [`Console::confirm`].
    pub fn confirm(&self, question: &str, help: &str) -> Result<bool> {
        const OFFER: &str = "Type review to see which of your choices cost you the most.";
        let Some(review) = self.review else { return Ok(self.console.confirm(question, help)?) };
        if self.console.is_interactive() {
            self.console.print(&format!("{OFFER}\n"));
        }
        loop {
            match self.console.confirm_or(question, &format!("{help} {OFFER}"), Some("review"))? {
                Some(answer) => return Ok(answer),
                None => review()?,
            }
        }
    }
}

impl<G: Game> Series<G> for () {}

//! An outside bot's side of the protocol, for a policy over observations.

use crate::{Error, Observer, PythonGame, Result};
use tabletop::protocol::Message;

/// Follows the lines that a bot is sent.
pub struct Client<G: PythonGame> {
    observer: Option<G::Observer>,
    /// The last question.
    view: Option<G::View>,
}

impl<G: PythonGame> Default for Client<G> {
    fn default() -> Self {
        Self { observer: None, view: None }
    }
}

impl<G: PythonGame> Client<G> {
    /// Takes in a line, and says whether it asks for a move.
    pub fn read(&mut self, line: &str) -> Result<bool> {
        match (serde_json::from_str::<Message<G>>(line), &mut self.observer) {
            (Ok(Message::Start(start)), observer) => {
                *observer =
                    Some(G::Observer::new(G::seat(start.seat.index() as i64)?, &start.rules));
            }
            (Ok(Message::Event(event)), Some(observer)) => observer.observe(&event),
            (Ok(Message::Decide(decide)), _) => {
                self.view = Some(decide.view);
                return Ok(true);
            }
            // A later release may add messages and events, but a question must be answered.
            (Err(why), _) if line.trim_start().starts_with(r#"{"decide""#) => {
                return Err(Error::value(why));
            }
            _ => {}
        }
        Ok(false)
    }

    /// Writes the observation for the last question, after the `chosen` actions.
    pub fn observe(&self, chosen: &[i64], observation: &mut [f32], mask: &mut [i8]) -> Result<()> {
        let (observer, view) = self.question()?;
        observer.fill(view, &G::Observer::check_all(view, chosen)?, observation, mask);
        Ok(())
    }

    /// The answer that `actions` make, or `None` if it needs more.
    pub fn move_for(&self, actions: &[i64]) -> Result<Option<G::Action>> {
        let (_, view) = self.question()?;
        Ok(G::Observer::decode(view, &G::Observer::check_all(view, actions)?))
    }

    fn question(&self) -> Result<(&G::Observer, &G::View)> {
        self.observer
            .as_ref()
            .zip(self.view.as_ref())
            .ok_or_else(|| Error::value("a move was asked for before any game began"))
    }
}

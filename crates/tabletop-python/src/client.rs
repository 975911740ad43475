//! An outside bot's side of the protocol, for a policy over observations.

use crate::{Error, Observer, PythonGame, Referee, Result};
use tabletop::protocol::{Message, Start};

/// Follows the lines that a bot is sent.
pub struct Client<G: PythonGame>(Option<Heard<G>>);

/// All that the bot has been told of the present game.
struct Heard<G: PythonGame> {
    start: Start<G>,
    events: Vec<G::Event>,
    observer: G::Observer,
    /// The last question.
    view: Option<G::View>,
}

impl<G: PythonGame> Default for Client<G> {
    fn default() -> Self {
        Self(None)
    }
}

impl<G: PythonGame> Client<G> {
    /// Takes in a line, and says whether it asks for a move.
    pub fn read(&mut self, line: &str) -> Result<bool> {
        match (serde_json::from_str::<Message<G>>(line), &mut self.0) {
            (Ok(Message::Start(start)), heard) => {
                let observer = G::Observer::new(G::seat(start.seat.index() as i64)?, &start.rules);
                *heard = Some(Heard { start, events: Vec::new(), observer, view: None });
            }
            (Ok(Message::Event(event)), Some(heard)) => {
                heard.observer.observe(&event);
                heard.events.push(event);
            }
            (Ok(Message::Decide(decide)), heard) => {
                heard.as_mut().ok_or_else(no_game)?.view = Some(decide.view);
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
        let (heard, view) = self.question()?;
        heard.observer.fill(view, &G::Observer::check_all(view, chosen)?, observation, mask);
        Ok(())
    }

    /// The answer that `actions` make, or `None` if it needs more.
    pub fn move_for(&self, actions: &[i64]) -> Result<Option<G::Action>> {
        let (_, view) = self.question()?;
        Ok(G::Observer::decode(view, &G::Observer::check_all(view, actions)?))
    }

    /// A game at the last question that fits all that the bot has been told.
    pub fn resample(&self, seed: u64) -> Result<Referee<G>> {
        let (Heard { start, events, .. }, view) = self.question()?;
        let start = G::start_for(start.rules.clone(), events).ok_or_else(no_game)?;
        Referee::fitting(start, view, events, seed)
    }

    fn question(&self) -> Result<(&Heard<G>, &G::View)> {
        self.0.as_ref().and_then(|heard| Some((heard, heard.view.as_ref()?))).ok_or_else(no_game)
    }
}

fn no_game() -> Error {
    Error::value("a move was asked for before any game began")
}

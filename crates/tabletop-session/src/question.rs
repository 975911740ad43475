//! What a person is asked, and what they answer.

use serde::{Deserialize, Serialize};
use tabletop::Game;

/// What a session wants from one person. All of it is safe to show to that person.
#[derive(Clone, Debug, PartialEq)]
pub struct Question<G: Game> {
    /// Tells this question from the seat's others in this game, also after a restart. It is the
    /// number of events that the seat has seen, so it shows nothing of anyone's secrets.
    pub id: usize,
    /// What the seat knows. Its legal moves are the answers.
    pub view: G::View,
}

impl<G: Game> Question<G> {
    /// Whether the seat has no move to choose, and must answer [`Answer::Ready`].
    pub fn wants_ready(&self) -> bool {
        G::legal_count(&self.view) == 0
    }
}

/// A person's answer to a [`Question`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Answer<A> {
    Move(A),
    /// The person has no move to choose, and the game may go on.
    Ready,
}

impl<A> From<A> for Answer<A> {
    fn from(action: A) -> Self {
        Self::Move(action)
    }
}

/// Why an answer was not taken. It is safe to show to the person who gave it.
#[derive(Debug, thiserror::Error)]
pub enum Refusal<G: Game> {
    #[error("it is not your turn")]
    NotAsked,
    #[error("you have a move to make")]
    MoveNeeded,
    #[error("you have no move to make now: say that you are ready")]
    ReadyNeeded,
    /// The move breaks this rule.
    #[error(transparent)]
    Illegal(G::Illegal),
}

//! Why a session refuses an answer, or cannot be restored.

use crate::SeatingError;
use tabletop::{Game, PlayError, record::RecordError};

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

/// Why a session could not go on from a record or from saved text.
#[derive(Debug, thiserror::Error)]
pub enum RestoreError<G: Game> {
    #[error("this is not a saved session: {0}")]
    NotASession(String),
    /// The record cannot be read.
    #[error(transparent)]
    Record(#[from] RecordError),
    #[error("the record's header has no \"{0}\", which going on needs")]
    Missing(&'static str),
    /// The recorded players cannot be seated.
    #[error(transparent)]
    Seating(#[from] SeatingError),
    /// A bot failed while it was catching up.
    #[error(transparent)]
    Play(#[from] PlayError<G>),
}

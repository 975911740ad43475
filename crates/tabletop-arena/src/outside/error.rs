//! The ways in which an outside bot fails, and how each is worded.

use serde_json::{Map, Value};
use std::{io, process::ExitStatus, time::Duration};
use tabletop::{Game, Move, PlayError, Stop, text::excerpt};

/// How an [`OutsideBot`](crate::OutsideBot) failed. It arrives inside [`Stop::Failed`]: see
/// [`BotError::of`]. Any text from the bot or its command has its control codes spelled out.
#[derive(Debug, thiserror::Error)]
pub enum BotError {
    #[error("could not be started: {program}: {cause}")]
    Missing { program: String, cause: io::Error },
    /// It ended, or closed its input or output, before the run did.
    #[error("{}, having sent {}", how_it_ended(*.status), quoted(.sent))]
    Exited {
        /// How it ended, if it has.
        status: Option<ExitStatus>,
        /// What it sent since its last move.
        sent: String,
    },
    /// It did not read its input and answer in time.
    #[error("did not read its input and answer within {limit:?}, having sent {} ({})", quoted(.sent), why_late(*.is_busy))]
    TimedOut {
        limit: Duration,
        /// What it sent since its last move.
        sent: String,
        /// Whether it was still working, and not waiting for more input.
        is_busy: bool,
    },
    #[error("sent more than one short line in answer: {}", quoted(.sent))]
    Flooded { sent: String },
    #[error("sent {}, which is not a move: {why}", quoted(.sent))]
    Garbage { sent: String, why: String },
    /// A new process did not begin its first answer in time.
    #[error(
        "did not read its input and answer within the start-up limit of {limit:?}, having sent \
         nothing ({})", why_late(*.is_busy)
    )]
    StartTimedOut { limit: Duration, is_busy: bool },
    /// It sent more lines than it was asked for.
    #[error(
        "sent output that was not asked for: {} (more than one line for a `decide`, or a line at \
         another time; print notes to standard error)",
        quoted(.sent)
    )]
    Unasked {
        /// The output, which may include the move that was asked for.
        sent: String,
    },
    /// It failed once a game was over. The fault belongs to the last game that it finished, though
    /// it comes to light only in the next game, or when the bot is closed.
    #[error("{0}, after its last move of the game")]
    AfterGame(Box<BotError>),
    #[error("printed more than 16 MiB")]
    PrintedTooMuch,
    /// [`Limits::interrupt`](crate::Limits::interrupt) was set. It arrives as [`Stop::Quit`].
    #[error("was interrupted")]
    Interrupted,
}

impl BotError {
    /// The bot's error, if that is why a decider stopped.
    pub fn of(stop: &Stop) -> Option<&Self> {
        match stop {
            Stop::Failed(cause) => cause.downcast_ref(),
            _ => None,
        }
    }

    /// Marks the error as belonging to the last game that the bot finished.
    pub(super) fn after_game(self) -> Stop {
        match self {
            Self::Interrupted => Stop::Quit,
            error => Self::AfterGame(Box::new(error)).into(),
        }
    }

    /// For an answer that `error` kept from being read as a move, such as `legal` is.
    pub(super) fn garbage(answer: &[u8], error: &serde_json::Error, legal: &Value) -> Self {
        let legal_keys = legal.as_object().map(Map::len);
        let why = match serde_json::from_slice(answer) {
            Ok(Value::Object(keys)) if keys.len() != 1 && legal_keys == Some(1) => {
                format!("a move has exactly one key, and this has {}", keys.len())
            }
            Ok(value) if legal.is_object() && !value.is_object() => {
                "a move is a JSON object, like those in `legal`".into()
            }
            Ok(_) => excerpt(&error.to_string(), 200),
            Err(_) if answer.contains(&0) => "it looks like UTF-16, and must be UTF-8".into(),
            Err(_) if answer.starts_with(b"{'") => "JSON has double quotes, not single".into(),
            Err(error) => format!("it is not JSON: {error}"),
        };
        Self::Garbage { sent: shown(answer), why }
    }
}

impl From<BotError> for Stop {
    fn from(error: BotError) -> Self {
        match error {
            BotError::Interrupted => Self::Quit,
            error => Self::failed(error),
        }
    }
}

/// Someone else's text, made short and harmless.
pub(super) fn shown(text: &[u8]) -> String {
    excerpt(String::from_utf8_lossy(text).trim_end_matches(['\r', '\n']), 200)
}

fn how_it_ended(status: Option<ExitStatus>) -> String {
    match status {
        None => "closed its input or output".into(),
        Some(status) if status.success() => format!("exited ({status}) before its input closed"),
        Some(status) => format!("exited ({status})"),
    }
}

fn quoted(sent: &str) -> String {
    if sent.is_empty() { "nothing".into() } else { format!("`{sent}`") }
}

/// What a player did to cause `error`, in words that follow its name.
pub fn what_it_did<G: Game>(error: &PlayError<G>) -> String {
    match error {
        PlayError::Stopped { stop, .. } => stop.to_string(),
        PlayError::Illegal { played: Move::Seat(_, action), why } => {
            let sent = serde_json::to_string(action).unwrap_or_default();
            format!("sent `{sent}`, which is an illegal move: {why}")
        }
        other => other.to_string(),
    }
}

fn why_late(is_busy: bool) -> &'static str {
    match is_busy {
        true => "it was still busy, so it is too slow or is in an endless loop",
        false => "end each move with a new line, and flush the output",
    }
}

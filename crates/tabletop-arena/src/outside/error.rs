//! The ways in which an outside bot fails, and how each is worded.

use serde_json::{Map, Value};
use std::{io, process::ExitStatus, time::Duration};
use tabletop::{Stop, text::excerpt};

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
    #[error(
        "did not read its input and answer within {limit:?}, having sent {} ({FLUSH})",
        quoted(.sent)
    )]
    TimedOut {
        limit: Duration,
        /// What it sent since its last move.
        sent: String,
    },
    #[error("sent more than one short line in answer: {}", quoted(.sent))]
    Flooded { sent: String },
    #[error("sent {}, which is not a move: {why}", quoted(.sent))]
    Garbage { sent: String, why: String },
    /// A new process did not begin its first answer in time.
    #[error(
        "did not read its input and answer within the start-up limit of {limit:?}, having sent \
         nothing ({FLUSH})"
    )]
    StartTimedOut { limit: Duration },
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
}

const FLUSH: &str = "end each move with a new line, and flush the output";

const BUSY: &str = "it was still busy, so it is too slow or is in an endless loop";

/// A timeout that is not for want of a flush. The released variants have no room to say so.
#[derive(Debug, thiserror::Error)]
#[error("{}", .0.to_string().replace(FLUSH, BUSY))]
struct Busy(Box<BotError>);

impl BotError {
    /// The bot's error, if that is why a decider stopped.
    pub fn of(stop: &Stop) -> Option<&Self> {
        match stop {
            Stop::Failed(cause) => {
                cause.downcast_ref().or_else(|| cause.downcast_ref().map(|Busy(error)| &**error))
            }
            _ => None,
        }
    }

    /// Marks a bot's error as belonging to the last game that it finished.
    pub(super) fn after_game(stop: Stop) -> Stop {
        let Stop::Failed(cause) = stop else { return stop };
        cause.downcast().map_or_else(Stop::Failed, |error| Self::AfterGame(error).into())
    }

    /// Marks a timeout as that of a bot which was not waiting for more input.
    pub(super) fn while_busy(stop: Stop) -> Stop {
        let Stop::Failed(cause) = stop else { return stop };
        cause.downcast().map_or_else(Stop::Failed, |error| Stop::failed(Busy(error)))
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
        Self::failed(error)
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

//! A player in another process: one JSON object a line, each way.

mod command;
mod process;

pub use command::{BotCommand, CommandError};

use process::Process;
use serde::Serialize;
use std::sync::{Arc, atomic::AtomicBool};
use std::{io, process::ExitStatus, time::Duration};
use tabletop::{Decider, Game, Outcome, Random, Seat, Stop, text::excerpt};

const PROTOCOL: u32 = 1;

/// Past this many legal moves only the first is listed, as a pattern for the others.
const MOST_LISTED: u32 = 1_000;

/// A program that plays a seat of any game. It starts with the first game, runs with the user's
/// rights, and is ended, with its children, when this is dropped.
///
/// ```no_run
/// use marble_core::{Decider, MarbleMaster, RandomBot, Table};
/// use tabletop_arena::OutsideBot;
///
/// let mut bot = OutsideBot::new("python3 bot.py".parse()?);
/// let mut seats: [&mut dyn Decider<_>; 4] =
///     [&mut bot, &mut RandomBot, &mut RandomBot, &mut RandomBot];
/// Table::new(MarbleMaster::default(), 42).play(&mut seats)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct OutsideBot {
    command: BotCommand,
    patience: process::Patience,
    process: Option<Process>,
    /// Lines that wait for the next question, so that a turn costs one write.
    unsent: Vec<u8>,
}

/// How an [`OutsideBot`] failed. It arrives inside [`Stop::Failed`].
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum BotError {
    /// The program could not be run.
    #[error("could not be started: {program}: {cause}")]
    Missing {
        /// The command's first word.
        program: String,
        /// The system's reason.
        cause: io::Error,
    },
    /// It ended, or closed its input or output, before the run did.
    #[error("{}, having sent {}", gone(*.status), quoted(.sent))]
    Exited {
        /// How it ended, if it has.
        status: Option<ExitStatus>,
        /// What it sent since its last move.
        sent: String,
    },
    /// It did not read its input and answer in time.
    #[error("did not read its input and answer within {limit:?}, having sent {}", quoted(.sent))]
    TimedOut {
        /// The time allowed.
        limit: Duration,
        /// What it sent since its last move.
        sent: String,
    },
    /// It answered with more than one line, or with a line of over 64 KiB.
    #[error("sent more than one short line in answer: {}", quoted(.sent))]
    Flooded {
        /// How that began.
        sent: String,
    },
    /// Its answer is not a move.
    #[error("sent {}, which is not a move: {why}", quoted(.sent))]
    Garbage {
        /// The answer.
        sent: String,
        /// The parser's reason.
        why: String,
    },
}

fn gone(status: Option<ExitStatus>) -> String {
    status.map_or("closed its input or output".into(), |status| format!("exited ({status})"))
}

fn quoted(sent: &str) -> String {
    if sent.is_empty() { "nothing".into() } else { format!("`{sent}`") }
}

fn shown(sent: &[u8]) -> String {
    excerpt(String::from_utf8_lossy(sent).trim_end_matches(['\r', '\n']), 200)
}

impl From<BotError> for Stop {
    fn from(error: BotError) -> Self {
        Self::failed(error)
    }
}

#[derive(Serialize)]
#[serde(bound = "", rename_all = "snake_case")]
enum Message<'a, G: Game> {
    Start { protocol: u32, game: &'a str, seat: Seat, bot_seed: u32, rules: &'a G::Rules },
    Event(&'a G::Event),
    Decide { view: &'a G::View, legal: Vec<G::Action> },
    End(Outcome),
}

impl OutsideBot {
    /// The time that a bot has for one answer, unless it is given another.
    pub const DEFAULT_TIMEOUT: Duration = Duration::from_secs(10);

    /// A bot that runs `command`.
    pub fn new(command: BotCommand) -> Self {
        let patience =
            process::Patience { limit: Self::DEFAULT_TIMEOUT, interrupt: Arc::default() };
        Self { command, patience, process: None, unsent: Vec::new() }
    }

    /// Sets the time for one answer.
    #[must_use]
    pub fn timeout(mut self, limit: Duration) -> Self {
        self.patience.limit = limit;
        self
    }

    /// Once `flag` is set, the bot is no longer waited for, and stops with [`Stop::Quit`].
    #[must_use]
    pub fn interrupted_by(mut self, flag: Arc<AtomicBool>) -> Self {
        self.patience.interrupt = flag;
        self
    }

    fn queue<G: Game>(&mut self, message: &Message<G>) -> Result<(), Stop> {
        serde_json::to_writer(&mut self.unsent, message).map_err(Stop::failed)?;
        self.unsent.push(b'\n');
        Ok(())
    }

    /// Sends what is queued and returns the answer, if one is `wanted`. A process that fails is
    /// ended at once.
    fn exchange(&mut self, wanted: bool) -> Result<Vec<u8>, Stop> {
        let lines = std::mem::take(&mut self.unsent);
        let mut process = match self.process.take() {
            Some(process) => process,
            None => Process::start(&self.command)?,
        };
        let answer = process.exchange(lines, wanted, &self.patience)?;
        self.process = Some(process);
        Ok(answer)
    }
}

impl<G: Game> Decider<G> for OutsideBot {
    fn decide(&mut self, view: &G::View, _: &mut Random) -> Result<G::Action, Stop> {
        let listed = if G::legal_count(view) > MOST_LISTED { 1 } else { MOST_LISTED as usize };
        self.queue::<G>(&Message::Decide { view, legal: G::legal(view).take(listed).collect() })?;
        let answer = self.exchange(true)?;
        serde_json::from_slice(&answer).map_err(|error| {
            BotError::Garbage { sent: shown(&answer), why: excerpt(&error.to_string(), 200) }.into()
        })
    }

    fn start(&mut self, seat: Seat, rules: &G::Rules, random: &mut Random) -> Result<(), Stop> {
        let (protocol, bot_seed) = (PROTOCOL, random.word());
        self.queue::<G>(&Message::Start { protocol, game: G::NAME, seat, bot_seed, rules })?;
        self.exchange(false).map(drop)
    }

    fn observe(&mut self, event: &G::Event) -> Result<(), Stop> {
        self.queue::<G>(&Message::Event(event))
    }

    fn end(&mut self, outcome: Outcome) -> Result<(), Stop> {
        self.queue::<G>(&Message::End(outcome))?;
        self.exchange(false).map(drop)
    }
}

impl Drop for OutsideBot {
    fn drop(&mut self) {
        if let Some(process) = self.process.take() {
            process.dismiss(std::mem::take(&mut self.unsent), &self.patience);
        }
    }
}

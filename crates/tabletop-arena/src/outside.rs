//! A player in another process: one JSON object a line, each way.

mod command;
mod error;
mod group;
mod launch;
mod limits;
mod pipes;
mod process;

pub use command::{BotCommand, CommandError};
pub use error::BotError;
pub use group::kill_outside_bots;

use crate::{protocol::Message, sandbox::Cell};
use launch::Launch;
use limits::WaitLimits;
use pipes::Notes;
use process::Process;
use std::sync::{Arc, atomic::AtomicBool};
use std::time::{Duration, Instant};
use std::{mem, path::PathBuf};
use tabletop::{Decider, Game, Outcome, Random, Seat, Stop};

/// Past this many legal moves, an answer is not looked for among them.
const MOST_SEARCHED: u32 = 10_000;

/// A program that plays a seat of any game. It starts with the first game, runs with the user's
/// rights, and is ended, with its children, when this is closed or dropped.
///
/// A process that fails is ended too. If the bot is asked again, a new process starts, and is told
/// the game so far.
///
/// ```no_run
/// use marble_core::{Decider, MarbleMaster, RandomBot, Table};
/// use tabletop_arena::OutsideBot;
///
/// let mut bot = OutsideBot::new("python3 bot.py".parse()?);
/// let mut seats: [&mut dyn Decider<_>; 4] =
///     [&mut bot, &mut RandomBot, &mut RandomBot, &mut RandomBot];
/// Table::new(MarbleMaster::default(), 42).play(&mut seats)?;
/// seats[0].close()?; // This reports a crash or stray output after the last move.
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct OutsideBot {
    launch: Launch,
    limits: WaitLimits,
    process: Option<Process>,
    /// This game's lines, without its questions.
    history: Vec<u8>,
    /// How much of `history` has been sent. Events wait, so that a turn costs one write.
    sent: usize,
    game_ended: Option<Instant>,
    times: AnswerTimes,
}

/// How long an [`OutsideBot`] has taken. Each process's first answer includes its start-up, and is
/// left out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct AnswerTimes {
    /// How many answers were timed.
    pub answers: u64,
    /// Their time in all.
    pub total: Duration,
}

impl OutsideBot {
    /// The time that a bot has for one answer, unless it is given another.
    pub const DEFAULT_TIMEOUT: Duration = Duration::from_secs(10);

    /// What a new process has for starting, on top of the time for an answer, unless a limit is set.
    pub(crate) const START_ALLOWANCE: Duration = Duration::from_secs(10);

    /// A bot that runs `command`.
    pub fn new(command: BotCommand) -> Self {
        Self {
            launch: Launch {
                command,
                folder: None,
                notes: None,
                is_in_a_league: false,
                cell: None,
            },
            limits: WaitLimits {
                answer: Self::DEFAULT_TIMEOUT,
                start: None,
                interrupt: Arc::default(),
            },
            process: None,
            history: Vec::new(),
            sent: 0,
            game_ended: None,
            times: AnswerTimes::default(),
        }
    }

    /// Sets the time for one answer. Time when this program is stopped does not count.
    #[must_use]
    pub fn timeout(mut self, limit: Duration) -> Self {
        self.limits.answer = limit;
        self
    }

    /// Sets the time that a new process has for its first answer, which is the only sure sign that
    /// it has started. By default it is 10 seconds more than the [`timeout`](Self::timeout).
    #[must_use]
    pub fn start_timeout(mut self, limit: Duration) -> Self {
        self.limits.start = Some(limit);
        self
    }

    /// Once `flag` is set, the bot is no longer waited for, and stops with [`Stop::Quit`].
    #[must_use]
    pub fn interrupted_by(mut self, flag: Arc<AtomicBool>) -> Self {
        self.limits.interrupt = flag;
        self
    }

    /// Runs the command in `folder`, where a program such as `./bot` is looked for too.
    #[must_use]
    pub fn current_dir(mut self, folder: impl Into<PathBuf>) -> Self {
        self.launch.folder = Some(folder.into());
        self
    }

    /// Gives the bot's standard error to `handle`, on another thread and in pieces of any size.
    /// Otherwise it goes to this program's.
    #[must_use]
    pub fn on_stderr(mut self, handle: impl FnMut(&[u8]) + Send + 'static) -> Self {
        self.launch.notes = Some(Notes::new(handle));
        self
    }

    /// It leaves no compiled files behind, and is confined if it has a `cell`.
    pub(crate) fn in_a_league(mut self, cell: Option<Cell>) -> Self {
        (self.launch.is_in_a_league, self.launch.cell) = (true, cell);
        self
    }

    /// Runs it as a program that needs no input, such as a compiler, and says whether it succeeded.
    pub(crate) fn run_to_its_end(self, limit: Duration) -> Result<bool, Stop> {
        Process::start(&self.launch)?.run_to_its_end(limit, &self.limits)
    }

    /// How long its answers have taken so far.
    pub fn answer_times(&self) -> AnswerTimes {
        self.times
    }

    /// The running process, or a new one that has the whole game still to hear.
    fn take_process(&mut self) -> Result<Process, BotError> {
        self.process.take().map(Ok).unwrap_or_else(|| {
            self.sent = 0;
            Process::start(&self.launch)
        })
    }

    fn take_unsent(&mut self) -> Vec<u8> {
        let from = mem::replace(&mut self.sent, self.history.len());
        self.history[from..].to_vec()
    }

    fn send_unsent(&mut self) {
        let lines = self.take_unsent();
        if let Some(process) = self.process.as_mut().filter(|_| !lines.is_empty()) {
            process.send(lines);
        }
    }

    /// Asks for a move. The process can go on only if the move is legal.
    fn ask<G: Game>(&mut self, process: &mut Process, view: &G::View) -> Result<Reply<G>, Stop> {
        let mut lines = self.take_unsent();
        append(&mut lines, &Message::<G>::decide(view))?;
        let (answer, took) = process.ask(lines, &self.limits)?;
        let action = serde_json::from_slice(&answer);
        let is_legal = |action: &G::Action| {
            G::legal_count(view) > MOST_SEARCHED || G::legal(view).any(|legal| legal == *action)
        };
        match action {
            Ok(action) if is_legal(&action) => {
                if process.has_answered() {
                    self.times.answers += 1;
                    self.times.total += took;
                }
                process.accept_answer();
                Ok(Reply::Legal(action))
            }
            other => {
                process.expect_no_more(&answer, &self.limits)?;
                let legal = serde_json::to_value(G::legal_nth(view, 0)).unwrap_or_default();
                other
                    .map(Reply::Illegal)
                    .map_err(|why| BotError::garbage(&answer, &why, &legal).into())
            }
        }
    }

    /// Ends a process that has failed, and puts `stop` down to the right game and cause.
    fn explain(&self, stop: Stop, mut process: Process) -> Stop {
        let is_new = !process.has_answered();
        let in_earlier_game = process.is_still_in_earlier_game(&self.limits);
        let has_timed_out = matches!(
            BotError::of(&stop),
            Some(BotError::TimedOut { .. } | BotError::StartTimedOut { .. })
        );
        let is_busy = has_timed_out && !process.was_waiting(&self.limits);
        drop(process);
        match BotError::of(&stop) {
            _ if in_earlier_game => BotError::after_game(stop),
            _ if is_busy => BotError::while_busy(stop),
            Some(BotError::Exited { .. }) if is_new => {
                self.launch.explain_early_exit().map_or(stop, Stop::from)
            }
            _ => stop,
        }
    }
}

/// A move that a bot sent. An illegal one goes to the table too, which can say what is wrong.
enum Reply<G: Game> {
    Legal(G::Action),
    Illegal(G::Action),
}

fn append<G: Game>(lines: &mut Vec<u8>, message: &Message<G>) -> Result<(), Stop> {
    serde_json::to_writer(&mut *lines, message).map_err(Stop::failed)?;
    lines.push(b'\n');
    Ok(())
}

impl<G: Game> Decider<G> for OutsideBot {
    fn decide(&mut self, view: &G::View, _: &mut Random) -> Result<G::Action, Stop> {
        let mut process = self.take_process()?;
        match self.ask::<G>(&mut process, view) {
            Ok(Reply::Legal(action)) => {
                self.process = Some(process);
                Ok(action)
            }
            Ok(Reply::Illegal(action)) => Ok(action),
            Err(stop) => Err(self.explain(stop, process)),
        }
    }

    fn start(&mut self, seat: Seat, rules: &G::Rules, random: &mut Random) -> Result<(), Stop> {
        self.send_unsent();
        self.history.clear();
        (self.sent, self.game_ended) = (0, None);
        append(&mut self.history, &Message::<G>::start(seat, rules, random))?;
        let is_kept = self.process.is_some();
        let mut process = self.take_process()?;
        if is_kept {
            process.finish_game(&self.limits).map_err(BotError::after_game)?;
        }
        self.process = Some(process);
        self.send_unsent();
        Ok(())
    }

    fn observe(&mut self, event: &G::Event) -> Result<(), Stop> {
        append(&mut self.history, &Message::<G>::Event(event.clone()))
    }

    fn end(&mut self, outcome: Outcome) -> Result<(), Stop> {
        append(&mut self.history, &Message::<G>::End(outcome))?;
        self.send_unsent();
        self.game_ended = Some(Instant::now());
        Ok(())
    }

    /// Takes a quarter of a second after a finished game, to see whether the bot crashes.
    fn close(&mut self) -> Result<(), Stop> {
        self.send_unsent();
        let Some(mut process) = self.process.take() else { return Ok(()) };
        match process.close(self.game_ended, &self.limits) {
            Ok(()) => Ok(()),
            Err(Stop::Quit) => {
                process.dismiss(&self.limits);
                Ok(())
            }
            Err(stop) if self.game_ended.is_some() => Err(BotError::after_game(stop)),
            Err(stop) => Err(self.explain(stop, process)),
        }
    }
}

impl Drop for OutsideBot {
    fn drop(&mut self) {
        self.send_unsent();
        if let Some(process) = self.process.take() {
            process.dismiss(&self.limits);
        }
    }
}

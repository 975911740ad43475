//! A player in another process: one JSON object a line, each way.

pub(crate) mod command;
pub(crate) mod error;
pub(crate) mod group;
pub(crate) mod launch;
pub(crate) mod limits;
pub(crate) mod pipes;
mod process;

use command::BotCommand;
use error::BotError;
use launch::Launch;
use limits::Limits;
use process::Process;
use std::time::{Duration, Instant};
use std::{mem, process::ExitStatus};
use tabletop::{Decider, Game, Outcome, Random, Seat, Stop, protocol::Message};

/// Past this many legal moves, an answer is not looked for among them.
const MOST_SEARCHED: u32 = 10_000;

/// Past this, only the last two games of a process's [input](OutsideBot::input) are kept.
const INPUT_KEPT: usize = 64 << 10;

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
pub struct OutsideBot {
    launch: Launch,
    limits: Limits,
    process: Option<Process>,
    /// This game's lines, without its questions.
    history: Vec<u8>,
    /// How much of `history` has been sent. Events wait, so that a turn costs one write.
    sent: usize,
    input: Vec<u8>,
    /// Where this game begins in `input`.
    game_began: usize,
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
    /// A bot that runs `command` in this program's folder, within the default limits.
    pub fn new(command: BotCommand) -> Self {
        Self::with(Launch::new(command), Limits::default())
    }

    pub fn with(launch: Launch, limits: Limits) -> Self {
        let times = AnswerTimes::default();
        Self {
            launch,
            limits,
            process: None,
            history: Vec::new(),
            sent: 0,
            input: Vec::new(),
            game_began: 0,
            game_ended: None,
            times,
        }
    }

    /// Runs it as a program that needs no input, such as a compiler. It gives how that ended and what
    /// it printed, or `None` if it was still running after `limit`.
    pub fn run_to_its_end(
        self,
        limit: Duration,
    ) -> Result<Option<(ExitStatus, Vec<u8>)>, BotError> {
        Process::start(&self.launch)?.run_to_its_end(limit, &self.limits)
    }

    /// The latest games that its last process was sent. After a failure, they repeat it.
    pub fn input(&self) -> &[u8] {
        &self.input
    }

    /// How long its answers have taken so far.
    pub fn answer_times(&self) -> AnswerTimes {
        self.times
    }

    /// The running process, or a new one that has the whole game still to hear.
    fn take_process(&mut self) -> Result<Process, BotError> {
        self.process.take().map(Ok).unwrap_or_else(|| {
            (self.sent, self.game_began) = (0, 0);
            self.input.clear();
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
            self.input.extend(&lines);
            process.send(lines);
        }
    }

    /// Asks for a move. The process can go on only if the move is legal.
    fn ask<G: Game>(
        &mut self,
        process: &mut Process,
        view: &G::View,
    ) -> Result<Reply<G>, BotError> {
        let mut lines = self.take_unsent();
        append(&mut lines, &Message::<G>::decide(view));
        self.input.extend(&lines);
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
                other.map(Reply::Illegal).map_err(|why| BotError::garbage(&answer, &why, &legal))
            }
        }
    }

    /// Ends a process that has failed, and puts `error` down to the right game and cause.
    fn explain(&self, mut error: BotError, mut process: Process) -> Stop {
        if process.is_still_in_earlier_game(&self.limits) {
            return error.after_game();
        }
        match &mut error {
            BotError::TimedOut { is_busy, .. } | BotError::StartTimedOut { is_busy, .. } => {
                *is_busy = !process.was_waiting(&self.limits);
            }
            BotError::Exited { .. } if !process.has_answered() => {
                return self.launch.explain_early_exit().unwrap_or(error).into();
            }
            _ => {}
        }
        error.into()
    }
}

/// A move that a bot sent. An illegal one goes to the table too, which can say what is wrong.
enum Reply<G: Game> {
    Legal(G::Action),
    Illegal(G::Action),
}

fn append<G: Game>(lines: &mut Vec<u8>, message: &Message<G>) {
    serde_json::to_writer(&mut *lines, message).expect("views and events are always JSON");
    lines.push(b'\n');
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
            Err(error) => Err(self.explain(error, process)),
        }
    }

    fn start(&mut self, seat: Seat, rules: &G::Rules, random: &mut Random) -> Result<(), Stop> {
        self.send_unsent();
        self.history.clear();
        if self.input.len() > INPUT_KEPT {
            self.input.drain(..self.game_began);
        }
        self.game_began = self.input.len();
        (self.sent, self.game_ended) = (0, None);
        append(&mut self.history, &Message::<G>::start(seat, rules, random));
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
        append(&mut self.history, &Message::<G>::Event(event.clone()));
        Ok(())
    }

    fn end(&mut self, outcome: Outcome) -> Result<(), Stop> {
        append(&mut self.history, &Message::<G>::End(outcome));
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
            Err(BotError::Interrupted) => {
                process.dismiss(&self.limits);
                Ok(())
            }
            Err(error) if self.game_ended.is_some() => Err(error.after_game()),
            Err(error) => Err(self.explain(error, process)),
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

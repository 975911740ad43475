//! A conversation with one process, in which every wait and every read is bounded.

use super::error::{BotError, shown};
use super::group::ProcessGroup;
use super::launch::Launch;
use super::limits::{Limits, Stopwatch};
use super::pipes::{Input, NotesPipe, Output};
use std::time::{Duration, Instant};
use std::{io, process::ExitStatus};

/// The time that a bot has to exit by itself once its input is closed.
const GRACE: Duration = Duration::from_secs(1);
/// The same after an interruption, when a whole table must be gone within a second.
const HURRIED_GRACE: Duration = Duration::from_millis(150);
/// How long the input stays open after the last game. Many sound bots exit with an error when it
/// closes, so only an exit before then is known to be a crash.
const CRASH_WATCH: Duration = Duration::from_millis(250);

/// What a program that is run to its end may print.
const MOST_PRINTED: usize = 16 << 20;

/// The shortest and longest pauses between checks. Output ends a pause at once.
const PAUSES: (Duration, Duration) = (Duration::from_micros(50), Duration::from_millis(20));

/// Dropping it kills the process.
pub(super) struct Process {
    // Fields drop in this order, and the pipes close only once the group is dead.
    group: ProcessGroup,
    input: Input,
    output: Output,
    _notes: Option<NotesPipe>,
    has_answered: bool,
    /// Where this game begins in the input, from the end of an earlier game to the next answer.
    game_boundary: Option<u64>,
}

impl Process {
    pub(super) fn start(launch: &Launch) -> Result<Self, BotError> {
        let start = || -> io::Result<Self> {
            let mut command = launch.command()?;
            let ((input, stdin), (output, stdout)) = (Input::new()?, Output::new()?);
            command.stdin(stdin).stdout(stdout);
            let notes = launch.notes.as_ref().map(|notes| notes.connect()).transpose()?;
            let _notes = notes.map(|(pipe, stderr)| {
                command.stderr(stderr);
                pipe
            });
            let group = ProcessGroup::spawn(command, &*launch.watch)?;
            Ok(Self { group, input, output, _notes, has_answered: false, game_boundary: None })
        };
        start().map_err(|cause| launch.explain(cause))
    }

    pub(super) fn send(&mut self, lines: Vec<u8>) {
        self.input.send(lines);
    }

    pub(super) fn has_answered(&self) -> bool {
        self.has_answered
    }

    /// Whether it is known not to have got past the earlier game's lines.
    pub(super) fn is_still_in_earlier_game(&mut self, limits: &Limits) -> bool {
        let Some(boundary) = self.game_boundary else { return false };
        _ = self.wait(GRACE, limits, |process| process.input.is_written());
        self.input.read().is_some_and(|read| read <= boundary)
    }

    /// Waits until it has read the whole of a game. It then reads the next game's lines only after
    /// dealing with this one's, which tells the game that a crash belongs to.
    pub(super) fn finish_game(&mut self, limits: &Limits) -> Result<(), BotError> {
        let limit = if self.has_answered { limits.answer } else { limits.start };
        let read =
            self.wait(limit, limits, |process| process.input.is_drained() || process.has_acted())?;
        if self.output.has_text() || self.output.is_flooded() {
            return Err(self.unasked(&[], limits));
        }
        if read.is_none() || self.is_gone() {
            return Err(self.silent(
                BotError::TimedOut { limit, sent: String::new(), is_busy: false },
                limits,
            ));
        }
        self.game_boundary = Some(self.input.sent());
        Ok(())
    }

    /// Sends `lines`, which end in a question, and returns the answer with the time that it took.
    pub(super) fn ask(
        &mut self,
        lines: Vec<u8>,
        limits: &Limits,
    ) -> Result<(Vec<u8>, Duration), BotError> {
        self.output.receive(Duration::ZERO);
        if self.output.has_text() {
            return Err(self.unasked(&[], limits));
        }
        self.input.send(lines);
        if !self.has_answered && self.wait(limits.start, limits, Self::has_acted)?.is_none() {
            return Err(self
                .silent(BotError::StartTimedOut { limit: limits.start, is_busy: false }, limits));
        }
        let took = self.wait(limits.answer, limits, |process| {
            process.output.has_line() || process.is_gone()
        })?;
        if self.has_crashed() {
            self.kill_and_drain(limits)?;
        }
        if self.output.is_flooded() {
            return Err(self.unasked(&[], limits));
        }
        let (Some(took), true) = (took, self.output.has_line()) else {
            let sent = shown(self.output.text());
            return Err(self.silent(
                BotError::TimedOut { limit: limits.answer, sent, is_busy: false },
                limits,
            ));
        };
        let answer = self.output.take_line().unwrap_or_default();
        if self.output.has_text() {
            return Err(self.unasked(&answer, limits));
        }
        Ok((answer, took))
    }

    /// Notes that its answer was a legal move.
    pub(super) fn accept_answer(&mut self) {
        (self.has_answered, self.game_boundary) = (true, None);
    }

    /// Ends the process, and fails if it sends more after `answer`. A stray line that is still on
    /// its way when a question goes out looks like the answer, and this tells the two apart.
    pub(super) fn expect_no_more(
        &mut self,
        answer: &[u8],
        limits: &Limits,
    ) -> Result<(), BotError> {
        self.input.close();
        self.wait(GRACE, limits, |process| process.output.is_flooded() || process.has_exited())?;
        self.kill_and_drain(limits)?;
        let sent = shown(&[answer, self.output.text()].concat());
        match &self.output {
            output if output.is_flooded() => Err(BotError::Flooded { sent }),
            output if output.has_text() => Err(BotError::Unasked { sent }),
            _ => Ok(()),
        }
    }

    /// Ends the process, and fails if it had crashed or has output left. `game_ended` is when it
    /// was told that its last game was over.
    pub(super) fn close(
        &mut self,
        game_ended: Option<Instant>,
        limits: &Limits,
    ) -> Result<(), BotError> {
        if let Some(ended) = game_ended {
            let watched = if self.input.is_drained() { ended.elapsed() } else { Duration::ZERO };

            self.wait(GRACE, limits, |process| process.input.is_drained() || process.has_exited())?;
            self.wait(CRASH_WATCH.saturating_sub(watched), limits, Self::has_exited)?;
        }
        if self.has_crashed() {
            self.kill_and_drain(limits)?;
            return Err(self.exited());
        }
        self.expect_no_more(&[], limits)
    }

    /// Whether it ends as soon as its input does, as one that was only waiting for more would.
    pub(super) fn was_waiting(&mut self, limits: &Limits) -> bool {
        self.input.close();
        !matches!(self.wait(CRASH_WATCH, limits, Self::has_exited), Ok(None))
    }

    /// How it exits and what it prints, given no input. `None` if it takes longer than `limit`.
    pub(super) fn run_to_its_end(
        mut self,
        limit: Duration,
        limits: &Limits,
    ) -> Result<Option<(ExitStatus, Vec<u8>)>, BotError> {
        self.input.close();
        self.output.most_bytes = MOST_PRINTED;
        self.wait(limit, limits, |process| process.has_exited() || process.output.is_flooded())?;
        let status = self.group.status();
        self.group.kill();
        self.wait(GRACE, limits, |process| process.output.is_over())?;
        match self.output.is_flooded() {
            true => Err(BotError::PrintedTooMuch),
            false => Ok(status.map(|status| (status, self.output.text().into()))),
        }
    }

    /// Closes the input, and gives the process a moment to exit by itself.
    pub(super) fn dismiss(mut self, limits: &Limits) {
        self.input.close();

        if self.wait(GRACE, limits, Self::has_exited).is_err() {
            let uninterrupted = Limits { interrupt: Default::default(), ..*limits };
            _ = self.wait(HURRIED_GRACE, &uninterrupted, Self::has_exited);
        }
    }

    /// The error for output that is known to be more than was asked for.
    fn unasked(&mut self, answer: &[u8], limits: &Limits) -> BotError {
        let unasked = || BotError::Unasked { sent: shown(answer) };
        self.expect_no_more(answer, limits).err().unwrap_or_else(unasked)
    }

    /// The error for a missing answer: that the process has gone, or else `timed_out`.
    fn silent(&mut self, timed_out: BotError, limits: &Limits) -> BotError {
        if self.output.is_over() {
            _ = self.wait(GRACE, limits, Self::has_exited);
        } else if self.group.status().is_none() {
            return timed_out;
        }
        self.exited()
    }

    fn exited(&self) -> BotError {
        BotError::Exited { status: self.group.status(), sent: shown(self.output.text()) }
    }

    /// Takes in the last of the output, which the process's children could otherwise keep open.
    fn kill_and_drain(&mut self, limits: &Limits) -> Result<(), BotError> {
        self.group.kill();
        self.wait(HURRIED_GRACE, limits, |process| process.output.is_over()).map(drop)
    }

    fn has_exited(&self) -> bool {
        self.group.status().is_some()
    }

    /// A launcher may exit with success and leave its child to play, so only an error counts.
    fn has_crashed(&self) -> bool {
        self.group.status().is_some_and(|status| !status.success())
    }

    fn is_gone(&self) -> bool {
        self.output.is_over() || self.has_crashed()
    }

    fn has_acted(&self) -> bool {
        self.output.has_text() || self.is_gone()
    }

    /// Takes in output until `done`, and returns how long that took, or `None` after `limit`.
    fn wait(
        &mut self,
        limit: Duration,
        limits: &Limits,
        done: impl Fn(&Self) -> bool,
    ) -> Result<Option<Duration>, BotError> {
        let mut stopwatch = Stopwatch::start();
        loop {
            let elapsed = stopwatch.elapsed();
            if done(self) {
                return Ok(Some(elapsed));
            } else if limits.is_interrupted() {
                return Err(BotError::Interrupted);
            } else if elapsed >= limit {
                return Ok(None);
            }
            let pause = elapsed.clamp(PAUSES.0, PAUSES.1).min(limit - elapsed);
            self.output.receive(pause);
            stopwatch.lap(pause);
        }
    }
}

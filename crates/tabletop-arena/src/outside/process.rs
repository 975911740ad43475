//! A bot's process: bounded waits, bounded reads, and no child left behind.

use super::{BotCommand, BotError, shown};
use crate::courier::Courier;
use std::io::{self, ErrorKind, Read, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};
use tabletop::Stop;

const MAX_ANSWER_BYTES: usize = 64 << 10;

/// The time that a bot has to exit by itself once its input is closed.
const GRACE: Duration = Duration::from_secs(1);

/// When to stop waiting.
#[derive(Debug)]
pub(super) struct Patience {
    pub(super) limit: Duration,
    pub(super) interrupt: Arc<AtomicBool>,
}

#[derive(Debug)]
struct Pipes {
    input: Option<ChildStdin>,
    output: ChildStdout,
}

/// Dropping it kills the process.
#[derive(Debug)]
pub(super) struct Process {
    child: Leader,
    pipes: Courier<Pipes>,
}

impl Process {
    pub(super) fn start(command: &BotCommand) -> Result<Self, BotError> {
        let start = || {
            let mut launch = Command::new(&command.program);
            launch.args(&command.arguments).stdin(Stdio::piped()).stdout(Stdio::piped());
            // A group of its own keeps Ctrl-C from it, and lets its children be ended with it.
            #[cfg(unix)]
            std::os::unix::process::CommandExt::process_group(&mut launch, 0);
            let mut child = Leader(launch.spawn()?);
            let output = child.0.stdout.take().ok_or(ErrorKind::BrokenPipe)?;
            let pipes = Courier::new(Pipes { input: child.0.stdin.take(), output })?;
            Ok(Self { child, pipes })
        };
        let program = || shown(command.program.as_bytes());
        start().map_err(|cause| BotError::Missing { program: program(), cause })
    }

    /// Sends `lines` and, if an answer is `wanted`, reads one line.
    pub(super) fn exchange(
        &mut self,
        lines: Vec<u8>,
        wanted: bool,
        patience: &Patience,
    ) -> Result<Vec<u8>, Stop> {
        // Shared, so that a half-written answer can be shown after a timeout.
        let received = Arc::new(Mutex::new(Vec::new()));
        let errand = {
            let received = Arc::clone(&received);
            move |pipes: &mut Pipes| {
                pipes.send(&lines);
                if wanted { pipes.receive(&received) } else { Ok(()) }
            }
        };
        let began = Instant::now();
        let interrupted = || patience.interrupt.load(Relaxed);
        let done = self.pipes.run(errand, || interrupted() || began.elapsed() >= patience.limit);

        let answer = std::mem::take(&mut *received.lock().unwrap_or_else(PoisonError::into_inner));
        let one_line =
            answer.len() <= MAX_ANSWER_BYTES && !answer.trim_ascii_end().contains(&b'\n');
        let sent = || shown(&answer);
        Err(match done {
            Some(Ok(())) if one_line => return Ok(answer),
            None if interrupted() => return Err(Stop::Quit),
            Some(Ok(())) => BotError::Flooded { sent: sent() },
            Some(Err(_)) => BotError::Exited { status: self.child.wait(GRACE), sent: sent() },
            None => BotError::TimedOut { limit: patience.limit, sent: sent() },
        }
        .into())
    }

    /// Sends the last `lines`, closes the bot's input, and gives it a moment to exit.
    pub(super) fn dismiss(mut self, lines: Vec<u8>, patience: &Patience) {
        let close = move |pipes: &mut Pipes| {
            pipes.send(&lines);
            pipes.input = None;
        };
        let (began, grace) = (Instant::now(), GRACE.min(patience.limit));
        if self.pipes.run(close, || began.elapsed() >= grace).is_some() {
            self.child.wait(grace);
        }
    }
}

impl Pipes {
    /// A write fails when the bot has gone. That is left for the next answer to show: whether a
    /// write notices is a race, and what the bot said before it went is the better clue.
    fn send(&mut self, lines: &[u8]) {
        if let Some(input) = &mut self.input {
            _ = input.write_all(lines);
        }
    }

    /// Reads until there is a line end, or too much.
    fn receive(&mut self, received: &Mutex<Vec<u8>>) -> io::Result<()> {
        let mut buffer = [0; 4096];
        loop {
            let bytes = match self.output.read(&mut buffer) {
                Ok(0) => return Err(ErrorKind::UnexpectedEof.into()),
                Ok(count) => &buffer[..count],
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                Err(error) => return Err(error),
            };
            let mut received = received.lock().unwrap_or_else(PoisonError::into_inner);
            received.extend_from_slice(bytes);
            if bytes.contains(&b'\n') || received.len() > MAX_ANSWER_BYTES {
                return Ok(());
            }
        }
    }
}

/// A child that leads a process group, all of which is killed when this is dropped.
#[derive(Debug)]
struct Leader(Child);

impl Leader {
    fn wait(&mut self, limit: Duration) -> Option<ExitStatus> {
        let began = Instant::now();
        loop {
            match self.0.try_wait() {
                Ok(None) if began.elapsed() < limit => std::thread::sleep(Duration::from_millis(2)),
                other => return other.ok().flatten(),
            }
        }
    }
}

impl Drop for Leader {
    fn drop(&mut self) {
        // These fail only when there is nothing left to end.
        #[cfg(unix)]
        {
            use rustix::process::{Pid, Signal, kill_process_group};
            _ = kill_process_group(Pid::from_child(&self.0), Signal::KILL);
        }
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

//! How long a bot is waited for.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

/// A pause that overruns by this much shows that this program was stopped, as by Ctrl-Z.
const OVERRUN_WHEN_STOPPED: Duration = Duration::from_millis(100);

/// When to stop waiting for an outside bot. Time when this program is stopped does not count.
#[derive(Clone, Debug)]
pub struct Limits {
    /// The time for one answer.
    pub answer: Duration,
    /// The time that a new process has for its first answer, which is the only sure sign that it has started.
    pub start: Duration,
    /// Once it is set, the bot is no longer waited for, and stops with [`Stop::Quit`](tabletop::Stop::Quit).
    pub interrupt: Arc<AtomicBool>,
}

impl Default for Limits {
    fn default() -> Self {
        Self::new(None, None)
    }
}

impl Limits {
    /// By default an answer may take 10 seconds, and the first 10 more than the others.
    pub fn new(answer: Option<Duration>, start: Option<Duration>) -> Self {
        let answer = answer.unwrap_or(Duration::from_secs(10));
        let start = start.unwrap_or(answer.saturating_add(Duration::from_secs(10)));
        Self { answer, start, interrupt: Arc::default() }
    }

    pub fn is_interrupted(&self) -> bool {
        self.interrupt.load(Relaxed)
    }
}

/// Measures a wait that is made of short pauses, leaving out the time when this program is stopped.
pub(super) struct Stopwatch {
    elapsed: Duration,
    lap_began: Instant,
}

impl Stopwatch {
    pub(super) fn start() -> Self {
        Self { elapsed: Duration::ZERO, lap_began: Instant::now() }
    }

    pub(super) fn elapsed(&self) -> Duration {
        self.elapsed
    }

    /// Counts the time since the last call, which was meant to be no more than `pause`.
    pub(super) fn lap(&mut self, pause: Duration) {
        let now = Instant::now();
        let lap = now - std::mem::replace(&mut self.lap_began, now);
        if lap < pause + OVERRUN_WHEN_STOPPED {
            self.elapsed += lap;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lap_counts_unless_the_program_was_stopped_in_it() {
        let lap = Duration::from_millis(200);
        let counted = |pause| {
            let mut stopwatch =
                Stopwatch { elapsed: Duration::ZERO, lap_began: Instant::now() - lap };
            stopwatch.lap(pause);
            stopwatch.elapsed()
        };
        assert_eq!(counted(Duration::from_millis(20)), Duration::ZERO);
        assert!(counted(Duration::from_secs(3_600)) >= lap);
    }
}

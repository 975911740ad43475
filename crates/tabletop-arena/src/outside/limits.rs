//! How long a bot is waited for.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

/// A pause that overruns by this much shows that this program was stopped, as by Ctrl-Z.
const OVERRUN_WHEN_STOPPED: Duration = Duration::from_millis(100);

/// When to stop waiting.
#[derive(Debug)]
pub(super) struct WaitLimits {
    pub(super) answer: Duration,
    pub(super) start: Option<Duration>,
    pub(super) interrupt: Arc<AtomicBool>,
}

impl WaitLimits {
    /// The time that a new process has to begin its first answer.
    pub(super) fn start(&self) -> Duration {
        self.start.unwrap_or(self.answer.saturating_add(super::OutsideBot::START_ALLOWANCE))
    }

    pub(super) fn is_interrupted(&self) -> bool {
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

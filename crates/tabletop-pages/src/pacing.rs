//! When the bots move, and when a person is late. A time is measured from any fixed moment.

use crate::{referee::Status, snapshot::Delays};
use std::time::Duration;

const THINKING: Duration = Duration::from_millis(250);
const RETRY: Duration = Duration::from_secs(2);

#[derive(Clone, Copy, Debug)]
pub struct Tempo {
    pub bot_pause: Duration,
    pub late_after: Duration,
}

impl Tempo {
    /// Whatever a bot works out is shown this long after it was asked for, and no sooner. How long
    /// it took would tell of its role, or of the role of another bot that it had to wait for.
    pub fn thinking(self) -> Duration {
        self.bot_pause.min(THINKING)
    }
}

/// What a table does next by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Due {
    /// The bots think, in the last part of their pause.
    Bots,
    /// The move that is awaited becomes late.
    Late,
}

#[derive(Debug)]
pub struct Pacing {
    pub delays: Delays,
    tempo: Tempo,
    progress: u32,
    /// When the game's present wait began, if it is under way.
    waiting_since: Option<Duration>,
    bots_due: Option<Duration>,
}

impl Pacing {
    pub fn new(tempo: Tempo) -> Self {
        Self { delays: Delays::default(), tempo, progress: 0, waiting_since: None, bots_due: None }
    }

    /// Sets the timers that follow from the table as it has just been stored.
    pub fn update(&mut self, status: Status, now: Duration) {
        if status.progress != self.progress || !status.is_playing {
            *self = Self { progress: status.progress, ..Self::new(self.tempo) };
        }
        self.waiting_since = status.is_playing.then(|| self.waiting_since.unwrap_or(now));
        // People need time to see how a round was scored.
        let pause = self.tempo.bot_pause * if status.has_just_scored { 4 } else { 1 };
        self.bots_due = status.is_bots_turn.then(|| self.bots_due.unwrap_or(now + pause));
    }

    /// What is next, and when.
    pub fn next(&self) -> Option<(Due, Duration)> {
        match self.bots_due {
            Some(shown_at) => Some((Due::Bots, shown_at.saturating_sub(self.tempo.thinking()))),
            None if self.delays.late => None,
            None => Some((Due::Late, self.waiting_since? + self.tempo.late_after)),
        }
    }

    /// The bots' turn could not be stored.
    pub fn retry_bots(&mut self, now: Duration) {
        self.delays.cannot_store = true;
        self.bots_due = Some(now + RETRY);
    }
}

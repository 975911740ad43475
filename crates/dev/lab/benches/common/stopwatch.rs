//! Timing a bot.

use std::sync::Mutex;
use std::time::Instant;
use tabletop::{Decider, Game, Random, Seat, Stop};

/// The seconds that each decision took.
#[derive(Default)]
pub(crate) struct Stopwatch(Mutex<Vec<f64>>);

impl Stopwatch {
    /// Times `decider`. What it spends on events counts towards its next decision.
    pub(crate) fn time<G: Game>(&self, decider: impl Decider<G>) -> impl Decider<G> {
        Timed { decider, stopwatch: self, on_events: 0.0 }
    }

    /// The mean and the worst, for a report.
    pub(crate) fn summary(&self) -> String {
        let times = self.0.lock().expect("no thread panicked");
        if times.is_empty() {
            return "none".into();
        }
        let mean = times.iter().sum::<f64>() / times.len() as f64;
        let worst = times.iter().copied().fold(0.0, f64::max);
        format!("mean {:.2} ms, worst {:.1} ms", 1e3 * mean, 1e3 * worst)
    }
}

struct Timed<'a, D> {
    decider: D,
    stopwatch: &'a Stopwatch,
    on_events: f64,
}

impl<G: Game, D: Decider<G>> Decider<G> for Timed<'_, D> {
    fn decide(&mut self, view: &G::View, random: &mut Random) -> Result<G::Action, Stop> {
        let began = Instant::now();
        let action = self.decider.decide(view, random);
        let seconds = began.elapsed().as_secs_f64() + std::mem::take(&mut self.on_events);
        self.stopwatch.0.lock().expect("no thread panicked").push(seconds);
        action
    }

    fn start(&mut self, seat: Seat, rules: &G::Rules, random: &mut Random) -> Result<(), Stop> {
        self.decider.start(seat, rules, random)
    }

    fn observe(&mut self, event: &G::Event) -> Result<(), Stop> {
        let began = Instant::now();
        let observed = self.decider.observe(event);
        self.on_events += began.elapsed().as_secs_f64();
        observed
    }
}

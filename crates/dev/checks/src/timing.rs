//! Clocks for benchmarks. Tests never use them.

use std::sync::Mutex;
use std::time::Instant;
use tabletop::{Decider, Game, Random, Seat, Stop};

/// What `work` returns, and the seconds that it took.
pub fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let began = Instant::now();
    (work(), began.elapsed().as_secs_f64())
}

/// The middle value.
pub fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    let mut values: Vec<_> = values.into_iter().collect();
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// The seconds that each decision took.
#[derive(Default)]
pub struct Stopwatch(Mutex<Vec<f64>>);

impl Stopwatch {
    /// Times `decider`. What it spends on events counts towards its next decision.
    pub fn time<G: Game>(&self, decider: impl Decider<G>) -> impl Decider<G> {
        Timed { decider, stopwatch: self, on_events: 0.0 }
    }

    /// The mean and the worst, for a report.
    pub fn summary(&self) -> String {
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
        let (action, seconds) = timed(|| self.decider.decide(view, random));
        let seconds = seconds + std::mem::take(&mut self.on_events);
        self.stopwatch.0.lock().expect("no thread panicked").push(seconds);
        action
    }

    fn start(&mut self, seat: Seat, rules: &G::Rules, random: &mut Random) -> Result<(), Stop> {
        self.decider.start(seat, rules, random)
    }

    fn observe(&mut self, event: &G::Event) -> Result<(), Stop> {
        let (observed, seconds) = timed(|| self.decider.observe(event));
        self.on_events += seconds;
        observed
    }
}

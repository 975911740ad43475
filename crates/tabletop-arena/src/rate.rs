//! A share of games, with how sure it is.

use std::fmt;

/// How often something happened. It displays as `25.1% (24.3 to 26.0)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rate {
    hits: u64,
    trials: u64,
}

impl Rate {
    /// `hits` out of `trials`.
    pub fn new(hits: u64, trials: u64) -> Self {
        Self { hits: hits.min(trials), trials }
    }

    /// From 0 to 1; 0 when there were no trials.
    pub fn share(self) -> f64 {
        self.hits as f64 / self.trials.max(1) as f64
    }

    /// The 95% Wilson interval, which stays sensible near 0 and 1 and for few trials.
    pub fn interval(self) -> (f64, f64) {
        const Z: f64 = 1.959_963_984_540_054;
        let (share, trials) = (self.share(), self.trials as f64);
        let centre = self.hits as f64 + Z * Z / 2.0;
        let spread = Z * (trials * share * (1.0 - share) + Z * Z / 4.0).sqrt();
        let bound = |at: f64| (at / (trials + Z * Z)).clamp(0.0, 1.0);
        (bound(centre - spread), bound(centre + spread))
    }
}

impl fmt::Display for Rate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (low, high) = self.interval();
        write!(f, "{:.1}% ({:.1} to {:.1})", 100.0 * self.share(), 100.0 * low, 100.0 * high)
    }
}

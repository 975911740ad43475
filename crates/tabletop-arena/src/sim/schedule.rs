//! Shares games out between threads.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

/// Hands out games, counted from 0, in ascending batches.
pub(super) struct Schedule {
    next: AtomicU64,
    end: AtomicU64,
}

impl Schedule {
    pub(super) fn new(games: u64) -> Self {
        Self { next: AtomicU64::new(0), end: AtomicU64::new(games) }
    }

    /// One thread's batches. They grow while games are quick, so that threads seldom meet here,
    /// and stay short in time, so that progress shows and no thread is left with a long tail.
    /// None has more than `largest` games.
    pub(super) fn batches(&self, largest: u64) -> impl Iterator<Item = Range<u64>> {
        let (mut size, mut began) = (0, Instant::now());
        std::iter::from_fn(move || {
            let quick = began.elapsed() < Duration::from_millis(2);
            size = if quick { 2 * size } else { size / 2 }.clamp(1, largest);
            began = Instant::now();
            let end = self.end.load(Relaxed);
            let after = |first: u64| first.saturating_add(size).min(end);
            let take = |first| (first < end).then(|| after(first));
            self.next.fetch_update(Relaxed, Relaxed, take).ok().map(|first| first..after(first))
        })
    }

    /// Calls off the games from `game` on. Earlier ones are still played, so the first failure
    /// is found however many threads there are.
    pub(super) fn end_at(&self, game: u64) {
        self.end.fetch_min(game, Relaxed);
    }

    #[inline]
    pub(super) fn includes(&self, game: u64) -> bool {
        game < self.end.load(Relaxed)
    }
}

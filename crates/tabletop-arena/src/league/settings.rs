//! A league's settings, as its threads share them.

use super::entry::Entry;
use crate::OutsideBot;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::{num::NonZero, thread, time::Duration};
use tabletop::Roster;

/// How far a league has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Progress {
    /// This many entries are about to be tried.
    Trying(u64),
    /// This many games are about to be played.
    Playing(u64),
    /// One of them is done, or has been called off.
    OneDone,
}

pub(super) struct Settings<'a, G> {
    pub(super) game: G,
    pub(super) roster: Roster<G>,
    pub(super) entries: Vec<Entry>,
    pub(super) seed: u64,
    pub(super) games: u32,
    pub(super) threads: usize,
    pub(super) timeout: Duration,
    pub(super) start_timeout: Option<Duration>,
    pub(super) interrupt: Arc<AtomicBool>,
    pub(super) progress: Box<dyn Fn(Progress) + Sync + 'a>,
}

impl<G> Settings<'_, G> {
    pub(super) fn new(game: G, roster: Roster<G>, entries: Vec<Entry>) -> Self {
        Self {
            game,
            roster,
            entries,
            seed: 0,
            games: 1_000,
            threads: 0,
            timeout: OutsideBot::DEFAULT_TIMEOUT,
            start_timeout: None,
            interrupt: Arc::default(),
            progress: Box::new(|_| ()),
        }
    }

    pub(super) fn is_interrupted(&self) -> bool {
        self.interrupt.load(Relaxed)
    }

    pub(super) fn thread_count(&self) -> usize {
        let cores = || thread::available_parallelism().map_or(1, NonZero::get);
        NonZero::new(self.threads).map_or_else(cores, NonZero::get)
    }

    /// Runs `work` on each thread, but on no more of them than there are `tasks`.
    pub(super) fn on_threads(&self, tasks: usize, work: impl Fn() + Sync) {
        let threads = self.thread_count().min(tasks);
        thread::scope(|scope| {
            // If the system will not start them all, fewer give the same results.
            (1..threads).for_each(|_| _ = thread::Builder::new().spawn_scoped(scope, &work));
            work();
        });
    }
}

/// A thread that panics ends the league anyway.
pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

//! A league's settings, as its threads share them.

use super::entry::Entry;
use crate::OutsideBot;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::{num::NonZero, sync::Arc, thread, time::Duration};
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

    /// Calls `work` on each thread, with an iterator from which the threads take `tasks` in turn.
    pub(super) fn share_out<'t, T: Sync>(
        &self,
        tasks: &'t [T],
        work: impl Fn(&mut dyn Iterator<Item = &'t T>) + Sync,
    ) {
        let cores = || thread::available_parallelism().map_or(1, NonZero::get);
        let threads = NonZero::new(self.threads).map_or_else(cores, NonZero::get).min(tasks.len());
        let (next, interrupt) = (AtomicUsize::new(0), &self.interrupt);
        let take = || tasks.get(next.fetch_add(1, Relaxed)).filter(|_| !interrupt.load(Relaxed));
        let work = || work(&mut std::iter::from_fn(take));
        thread::scope(|scope| {
            // If the system will not start them all, fewer give the same results.
            (1..threads).for_each(|_| _ = thread::Builder::new().spawn_scoped(scope, work));
            work();
        });
    }
}

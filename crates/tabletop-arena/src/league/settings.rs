//! A league's settings, as its threads share them.

use super::{PassedOver, entry::Entry, marks::Coach};
use crate::{BotError, OutsideBot, sandbox::Sandbox};
use std::io::{self, ErrorKind};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::{num::NonZero, thread, time::Duration};
use tabletop::{Roster, Stop};

/// The bots that may be running for each thread. Most are waiting for their next group.
const BOTS_PER_THREAD: usize = 12;
/// The open files that a running bot takes, and that a thread takes as it starts one.
const FILES_PER_BOT: usize = 4;
const FILES_PER_THREAD: usize = 10;

/// How far a league has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    /// This many entries are about to be tried.
    Trying(u64),
    /// This many games are about to be played.
    Playing(u64),
    /// One of them is done, or has been called off.
    OneDone,
    /// This many entries are about to get their marks.
    Marking(u64),
}

pub(super) struct Settings<'a, G> {
    pub(super) game: G,
    pub(super) roster: Roster<G>,
    pub(super) entries: Vec<Entry>,
    pub(super) seats: usize,
    pub(super) seed: u64,
    pub(super) games: u32,
    pub(super) threads: usize,
    pub(super) timeout: Duration,
    pub(super) start_timeout: Option<Duration>,
    pub(super) interrupt: Arc<AtomicBool>,
    pub(super) progress: Box<dyn Fn(Progress) + Sync + 'a>,
    pub(super) passed_over: &'a [PassedOver],
    pub(super) sandbox: Option<&'a Sandbox>,
    pub(super) coach: Option<&'a dyn Coach<G>>,
    /// What this machine could not do. It stops the league, and is no entry's fault.
    pub(super) breakdown: OnceLock<String>,
}

impl<G> Settings<'_, G> {
    pub(super) fn new(game: G, roster: Roster<G>, entries: Vec<Entry>) -> Self
    where
        G: tabletop::Game,
    {
        Self {
            game,
            roster,
            entries,
            seats: G::SEATS,
            seed: 0,
            games: 1_000,
            threads: 0,
            timeout: OutsideBot::DEFAULT_TIMEOUT,
            start_timeout: None,
            interrupt: Arc::default(),
            progress: Box::new(|_| ()),
            passed_over: &[],
            sandbox: None,
            coach: None,
            breakdown: OnceLock::new(),
        }
    }

    pub(super) fn is_interrupted(&self) -> bool {
        self.interrupt.load(Relaxed) || self.breakdown.get().is_some()
    }

    pub(super) fn note_if_ours(&self, stop: &Stop) {
        if let Some(BotError::Missing { cause, .. }) = BotError::of(stop)
            && is_a_shortage(cause)
        {
            _ = self.breakdown.set(cause.to_string());
        }
    }

    pub(super) fn start_limit(&self) -> Duration {
        self.start_timeout.unwrap_or(self.timeout.saturating_add(OutsideBot::START_ALLOWANCE))
    }

    /// The most bots that may be running.
    pub(super) fn most_bots(&self) -> usize {
        let threads = self.thread_count();
        (BOTS_PER_THREAD * threads)
            .min(spare_files().saturating_sub(FILES_PER_THREAD * threads) / FILES_PER_BOT)
    }

    pub(super) fn thread_count(&self) -> usize {
        let cores = || thread::available_parallelism().map_or(1, NonZero::get);
        let most = spare_files() / (FILES_PER_THREAD + FILES_PER_BOT * self.seats);
        NonZero::new(self.threads).map_or_else(cores, NonZero::get).min(most).max(1)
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

/// How many more files this process may open.
fn spare_files() -> usize {
    #[cfg(unix)]
    if let Some(most) = rustix::process::getrlimit(rustix::process::Resource::Nofile).current {
        return usize::try_from(most).unwrap_or(usize::MAX).saturating_sub(16);
    }
    usize::MAX
}

/// Whether the system has run out of memory, processes, space or open files.
fn is_a_shortage(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::OutOfMemory | ErrorKind::WouldBlock | ErrorKind::StorageFull)
        || cfg!(unix) && matches!(error.raw_os_error(), Some(23 | 24))
}

/// A thread that panics ends the league anyway.
pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

//! The machine that a league runs on: what it allows the bots, and what it may run out of.

use crate::{error::LeagueError, sandbox::Sandbox};
use rayon::ThreadPool;
use std::io::{self, ErrorKind};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};
use tabletop_arena::{BotError, Limits, thread_pool};

/// The bots that may be running for each thread. Most are waiting for their next group.
const BOTS_PER_THREAD: usize = 12;

/// The open files that a running bot takes, and that a thread takes as it starts one.
const FILES_PER_BOT: usize = 4;

const FILES_PER_THREAD: usize = 10;

/// How a league's programs are run.
#[derive(Debug, Default)]
pub struct Machine {
    pub(crate) limits: Limits,
    pub(crate) sandbox: Option<Sandbox>,
    threads: usize,
    /// What this machine could not do. It stops the league, and is no entry's fault.
    pub(crate) breakdown: OnceLock<String>,
}

impl Machine {
    /// With 0 `threads`, there is one for each core. At most twelve bots run for each.
    pub fn new(limits: Limits, sandbox: Option<Sandbox>, threads: usize) -> Self {
        Self { limits, sandbox, threads, breakdown: OnceLock::new() }
    }

    pub(crate) fn is_stopping(&self) -> bool {
        self.limits.is_interrupted() || self.breakdown.get().is_some()
    }

    pub(crate) fn check_sound(&self) -> Result<(), LeagueError> {
        self.breakdown.get().map_or(Ok(()), |why| Err(LeagueError::Breakdown(why.clone())))
    }

    pub(crate) fn note_if_ours(&self, error: &BotError) {
        if let BotError::Missing { cause, .. } = error
            && is_a_shortage(cause)
        {
            _ = self.breakdown.set(cause.to_string());
        }
    }

    /// Threads for so many `tasks`, each of which has a bot in each of `seats`.
    pub(crate) fn threads(&self, tasks: usize, seats: usize) -> Result<ThreadPool, LeagueError> {
        let most = spare_files() / (FILES_PER_THREAD + FILES_PER_BOT * seats);
        thread_pool(self.threads, tasks.min(most))
            .map_err(|why| LeagueError::Breakdown(why.to_string()))
    }
}

/// The most bots that may be running for so many threads.
pub(crate) fn most_bots(threads: usize) -> usize {
    (BOTS_PER_THREAD * threads)
        .min(spare_files().saturating_sub(FILES_PER_THREAD * threads) / FILES_PER_BOT)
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
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

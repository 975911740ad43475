//! The machine that a league runs on: what it allows the bots, and what it may run out of.

use crate::failure::{Failure, FaultKind, is_a_shortage};
use crate::sandbox::{Sandbox, watch::Watch};
use crate::{error::LeagueError, workspace::Workspace};
use rayon::ThreadPool;
use std::io;
use std::sync::{Arc, Mutex, OnceLock};
use std::{path::PathBuf, time::Duration};
use tabletop_arena::{BotError, Limits, thread_pool};

/// The bots that may be running for each thread. Most are waiting for their next group.
const BOTS_PER_THREAD: usize = 12;

/// The open files that a running bot takes, and that a thread takes as it starts one.
const FILES_PER_BOT: usize = 4;
const FILES_PER_THREAD: usize = 10;

/// How often something is tried that accidents keep spoiling, and the pause before each new try.
const MOST_TRIES: u32 = 10;
const RECOVERY: Duration = Duration::from_millis(200);

/// How a league's programs are run.
#[derive(Debug, Default)]
pub struct Machine {
    pub(crate) limits: Limits,
    pub(crate) sandbox: Option<Sandbox>,
    threads: usize,
    pub(crate) watch: Arc<Watch>,
    workspace: Option<Workspace>,
    /// The folder with what compiles Java, once that has been needed.
    pub(crate) java_builder: Mutex<Option<PathBuf>>,
    /// What this machine could not do. It stops the league, and is no entry's fault.
    pub(crate) breakdown: OnceLock<String>,
}

impl Machine {
    /// With 0 `threads`, there is one for each core. At most twelve bots run for each.
    pub fn new(limits: Limits, sandbox: Option<Sandbox>, threads: usize) -> Self {
        Self { limits, sandbox, threads, ..Self::default() }
    }

    /// It must be called before any program is run.
    pub(crate) fn open(&mut self) -> Result<(), LeagueError> {
        self.workspace = Some(Workspace::new()?);
        let started = self.sandbox.as_ref().map_or(Ok(()), |_| self.watch.start());
        started.map_err(|why| LeagueError::Breakdown(why.to_string()))
    }

    /// A private path at which there is nothing yet.
    pub(crate) fn new_path(&self) -> PathBuf {
        self.workspace.as_ref().expect("the machine has been opened").new_path()
    }

    pub(crate) fn is_stopping(&self) -> bool {
        self.limits.is_interrupted() || self.breakdown.get().is_some()
    }

    pub(crate) fn check_sound(&self) -> Result<(), LeagueError> {
        self.breakdown.get().map_or(Ok(()), |why| Err(LeagueError::Breakdown(why.clone())))
    }

    /// The one rule for whose fault a failure is. If the machine ran short during `attempt`, or a bot passed
    /// a limit, then a failure may not be the program's own, and so it is tried again. If that keeps
    /// happening, the league stops. `None` once it is stopping.
    pub(crate) fn undisturbed<T>(
        &self,
        mut attempt: impl FnMut() -> Option<T>,
        has_failed: impl Fn(&T) -> bool,
    ) -> Option<T> {
        for _ in 0..MOST_TRIES {
            let (before, _) = self.watch.accidents();
            let done = attempt().filter(|_| !self.is_stopping())?;
            if !has_failed(&done) || self.watch.accidents().0 == before {
                return Some(done);
            }
            std::thread::sleep(RECOVERY);
        }
        _ = self.breakdown.set(self.watch.accidents().1);
        None
    }

    /// It notes an accident if the error is a shortage.
    pub(crate) fn kind_of(&self, error: &BotError) -> FaultKind {
        match error {
            BotError::AfterGame(cause) => self.kind_of(cause),
            BotError::Missing { cause, .. } => {
                if is_a_shortage(cause) {
                    self.watch.note_accident(cause.to_string());
                }
                FaultKind::NotStarted
            }
            BotError::TimedOut { .. } | BotError::StartTimedOut { .. } => FaultKind::Timeout,
            BotError::Exited { status, .. } if status.is_none_or(|status| !status.success()) => {
                FaultKind::Crash
            }
            _ => FaultKind::Mistake,
        }
    }

    /// For an error in the league's own files, which is always an accident.
    pub(crate) fn failure(&self, why: &io::Error) -> Failure {
        self.watch.note_accident(why.to_string());
        Failure::new(FaultKind::NotStarted, format!("could not be started: {why}"))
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

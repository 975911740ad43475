//! Ctrl-C, SIGTERM and a closed terminal.
//!
//! A signal only sets a flag. A command that has something to save sees the flag, saves, and
//! returns. The program then ends by that same signal, so that a shell's loop stops too. A watchdog
//! thread ends a program that is stuck, or that has nothing to save.

use crate::terminal::Modes;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use std::{io, process, thread};

/// How long a command has to stop by itself.
const GRACE: Duration = Duration::from_millis(900);
/// `timeout` and some shells send one signal twice, which is not a second Ctrl-C.
const ECHO: Duration = Duration::from_millis(150);
const POLL: Duration = Duration::from_millis(20);

#[derive(Debug, Default)]
pub(crate) struct Signals {
    /// Set by any signal that stops the program.
    pub(crate) raised: Arc<AtomicBool>,
    /// Set by those too, and by a command that cannot go on.
    pub(crate) stopping: Arc<AtomicBool>,
    number: Arc<AtomicUsize>,
    ctrl_c: Arc<AtomicBool>,
    deferred: AtomicBool,
    saving: Mutex<()>,
    /// The terminal's own settings, while the line editor has changed them.
    pub(crate) modes_to_restore: Mutex<Option<Modes>>,
}

impl Signals {
    /// Catches the signals, except those that the program was started to ignore.
    pub(crate) fn watch() -> io::Result<Arc<Self>> {
        let signals = Arc::new(Self::default());
        system::catch(&signals)?;
        let watched = Arc::clone(&signals);
        thread::Builder::new().spawn(move || watched.run_watchdog())?;
        Ok(signals)
    }

    /// From now on the running command is given time to stop by itself.
    pub(crate) fn defer(&self) {
        self.deferred.store(true, SeqCst);
    }

    pub(crate) fn is_raised(&self) -> bool {
        self.raised.load(SeqCst)
    }

    /// While this is held, only a second Ctrl-C ends the program.
    pub(crate) fn saving(&self) -> MutexGuard<'_, ()> {
        self.saving.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn restore_terminal(&self) {
        let modes = self.modes_to_restore.lock().unwrap_or_else(PoisonError::into_inner).take();
        modes.inspect(Modes::restore);
    }

    /// Ends the program by the signal that was raised.
    pub(crate) fn end_program(&self) -> ! {
        tabletop_arena::kill_outside_bots();
        tabletop_league::remove_workspaces();
        self.restore_terminal();
        let number = self.number.load(SeqCst) as i32;
        // A container's first process cannot be ended by a signal of its own.
        #[cfg(unix)]
        if process::id() != 1 {
            _ = signal_hook::low_level::emulate_default_handler(number);
        }
        process::exit(128 + number)
    }

    fn run_watchdog(&self) {
        while !self.is_raised() {
            thread::sleep(POLL);
        }
        if self.deferred.load(SeqCst) {
            let began = Instant::now();
            thread::sleep(ECHO);
            self.ctrl_c.store(false, SeqCst);
            let is_overdue = || began.elapsed() > GRACE && self.saving.try_lock().is_ok();
            while !self.ctrl_c.load(SeqCst) && !is_overdue() {
                thread::sleep(POLL);
            }
        }
        self.end_program();
    }
}

#[cfg(unix)]
pub(crate) mod system {
    use super::{Arc, Signals, io};
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ};
    use signal_hook::flag;
    use tabletop_files::is_ignored_signal;

    pub(super) fn catch(signals: &Arc<Signals>) -> io::Result<()> {
        for number in [SIGHUP, SIGINT, SIGQUIT, SIGTERM] {
            if is_ignored_signal(number) {
                continue;
            }
            flag::register_usize(number, Arc::clone(&signals.number), number as usize)?;
            flag::register(number, Arc::clone(&signals.stopping))?;
            flag::register(number, Arc::clone(&signals.raised))?;
            if number == SIGINT {
                flag::register(number, Arc::clone(&signals.ctrl_c))?;
            }
        }
        // With a handler, a write past the file size limit fails and can be reported.
        flag::register(SIGXFSZ, Arc::default()).map(drop)
    }

    /// Does what Ctrl-C does when no line editor has taken it as a key.
    pub(crate) fn interrupt() {
        _ = rustix::process::kill_current_process_group(rustix::process::Signal::INT);
    }
}

/// Windows has console events in place of signals, and they all count as Ctrl-C.
#[cfg(windows)]
pub(crate) mod system {
    use super::{Arc, SeqCst, Signals, io};
    use tokio::signal::windows::{ctrl_break, ctrl_c, ctrl_close, ctrl_shutdown};

    const SIGINT: usize = 2;
    static WATCHED: std::sync::OnceLock<Arc<Signals>> = std::sync::OnceLock::new();

    pub(super) fn catch(signals: &Arc<Signals>) -> io::Result<()> {
        _ = WATCHED.set(Arc::clone(signals));
        let runtime = tokio::runtime::Builder::new_current_thread().build()?;
        // Windows ends a program once its handler for a closed window returns, and tokio's never does.
        let (mut interrupt_key, mut break_key) = (ctrl_c()?, ctrl_break()?);
        let (mut close, mut shutdown) = (ctrl_close()?, ctrl_shutdown()?);
        let watch = async move {
            loop {
                tokio::select! {
                    _ = interrupt_key.recv() => {}
                    _ = break_key.recv() => {}
                    _ = close.recv() => {}
                    _ = shutdown.recv() => {}
                }
                interrupt();
            }
        };
        std::thread::Builder::new().spawn(move || runtime.block_on(watch)).map(drop)
    }

    pub(crate) fn interrupt() {
        let Some(signals) = WATCHED.get() else { return };
        signals.number.store(SIGINT, SeqCst);
        for flag in [&signals.stopping, &signals.raised, &signals.ctrl_c] {
            flag.store(true, SeqCst);
        }
    }
}

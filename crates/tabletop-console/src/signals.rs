//! Ctrl-C, SIGTERM and a closed terminal.
//!
//! A signal only sets a flag. A command that has something to save sees the flag, saves, and
//! returns. The program then ends by that same signal, so that a shell's loop stops too. A watchdog
//! thread ends a program that is stuck, or that has nothing to save.

use crate::terminal::Modes;
use signal_hook::{consts::signal, flag, low_level};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use std::{io, process, thread};
use tabletop_files::is_ignored_signal;

/// How long a command has to stop by itself.
const GRACE: Duration = Duration::from_millis(900);
/// `timeout` and some shells send one signal twice, which is not a second Ctrl-C.
const ECHO: Duration = Duration::from_millis(150);
const POLL: Duration = Duration::from_millis(20);

#[cfg(unix)]
const STOPPING: [i32; 4] = [signal::SIGHUP, signal::SIGINT, signal::SIGQUIT, signal::SIGTERM];
/// Ctrl-Break and a closed window both come as SIGBREAK.
#[cfg(windows)]
const STOPPING: [i32; 3] = [signal::SIGINT, signal::SIGTERM, signal::SIGBREAK];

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
        for number in STOPPING.into_iter().filter(|&number| !is_ignored_signal(number)) {
            flag::register_usize(number, Arc::clone(&signals.number), number as usize)?;
            flag::register(number, Arc::clone(&signals.stopping))?;
            flag::register(number, Arc::clone(&signals.raised))?;
            if number == signal::SIGINT {
                flag::register(number, Arc::clone(&signals.ctrl_c))?;
            }
        }
        // With a handler, a write past the file size limit fails and can be reported.
        #[cfg(unix)]
        flag::register(signal::SIGXFSZ, Arc::default())?;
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
        self.restore_terminal();
        let number = self.number.load(SeqCst) as i32;
        // Windows would report a crash, and a container's first process cannot signal itself.
        if cfg!(unix) && process::id() != 1 {
            _ = low_level::emulate_default_handler(number);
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

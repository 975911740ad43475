//! Ctrl-C, SIGTERM and a closed terminal.

use signal_hook::{consts::signal, flag};
use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};

/// What a closed terminal does to a command.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Hangup {
    Stops,
    /// A long job may have been started so as to outlive its terminal.
    StopsUnlessIgnored,
}

/// A signal ends the program at once, until a command with something to finish defers that.
#[derive(Debug)]
pub(crate) struct Signals {
    at_once: Arc<AtomicBool>,
    number: Arc<AtomicUsize>,
    pub(crate) raised: Arc<AtomicBool>,
}

impl Signals {
    pub(crate) fn watch() -> io::Result<Self> {
        let signals =
            Self { at_once: Arc::new(true.into()), number: Arc::default(), raised: Arc::default() };
        signals.catch(signal::SIGINT)?;
        signals.catch(signal::SIGTERM)?;
        #[cfg(unix)]
        signals.catch(signal::SIGQUIT)?;
        // With a handler, a write past the file size limit fails and can be reported.
        #[cfg(unix)]
        flag::register(signal::SIGXFSZ, Arc::default())?;
        Ok(signals)
    }

    fn catch(&self, number: i32) -> io::Result<()> {
        flag::register_conditional_shutdown(number, 128 + number, Arc::clone(&self.at_once))?;
        flag::register_usize(number, Arc::clone(&self.number), number as usize)?;
        flag::register(number, Arc::clone(&self.raised)).map(drop)
    }

    pub(crate) fn defer(&self, hangup: Hangup) -> io::Result<()> {
        self.at_once.store(false, SeqCst);
        if hangup == Hangup::Stops || !under_nohup() {
            #[cfg(unix)]
            self.catch(signal::SIGHUP)?;
        }
        Ok(())
    }

    /// The exit status for the signal that has come, if one has.
    pub(crate) fn status(&self) -> Option<u8> {
        self.raised.load(SeqCst).then(|| 128 + self.number.load(SeqCst) as u8)
    }
}

/// Whether SIGHUP, the lowest bit, came ignored. Only Linux tells this to safe code.
fn under_nohup() -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let ignored = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    ignored
        .and_then(|mask| u128::from_str_radix(mask.trim(), 16).ok())
        .is_some_and(|mask| mask & 1 == 1)
}

//! Ctrl-C, SIGTERM and a closed terminal.

use signal_hook::{consts::signal, flag};
use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};

#[cfg(unix)]
const STOPPING: [i32; 4] = [signal::SIGINT, signal::SIGTERM, signal::SIGHUP, signal::SIGQUIT];
#[cfg(not(unix))]
const STOPPING: [i32; 2] = [signal::SIGINT, signal::SIGTERM];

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
        for number in STOPPING {
            flag::register_conditional_shutdown(
                number,
                128 + number,
                Arc::clone(&signals.at_once),
            )?;
            flag::register_usize(number, Arc::clone(&signals.number), number as usize)?;
            flag::register(number, Arc::clone(&signals.raised))?;
        }
        // With a handler, a write past the file size limit fails and can be reported.
        #[cfg(unix)]
        flag::register(signal::SIGXFSZ, Arc::default())?;
        Ok(signals)
    }

    pub(crate) fn defer(&self) {
        self.at_once.store(false, SeqCst);
    }

    /// The exit status for the signal that has come, if one has.
    pub(crate) fn status(&self) -> Option<u8> {
        self.raised.load(SeqCst).then(|| 128 + self.number.load(SeqCst) as u8)
    }
}

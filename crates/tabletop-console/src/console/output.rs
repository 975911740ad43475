//! Standard output or standard error, written so that a stalled reader cannot outlast a signal.

use crate::signals::Signals;
use anstream::{
    AutoStream,
    stream::{AsLockedWrite, RawStream},
};
use std::cell::Cell;
use std::io::{self, Write};
use std::time::{Duration, Instant};
use tabletop_arena::IoThread;

/// After a signal there are still last words to write, and a reader gets this long to take them.
const LAST_WORDS: Duration = Duration::from_millis(250);

#[derive(Debug)]
pub(super) struct Output<S> {
    stream: IoThread<S>,
    closed: Cell<bool>,
}

impl<S: Send + 'static> Output<S>
where
    for<'a> &'a mut S: RawStream + AsLockedWrite,
{
    pub(super) fn new(stream: S) -> io::Result<Self> {
        Ok(Self { stream: IoThread::new(stream)?, closed: Cell::new(false) })
    }

    /// Whether a write has failed. Later ones are dropped.
    pub(super) fn is_closed(&self) -> bool {
        self.closed.get()
    }

    pub(super) fn write(&self, text: String, signals: &Signals) -> io::Result<()> {
        if self.is_closed() {
            return Ok(());
        }
        let write = move |stream: &mut S| {
            // This turns styles into console calls on old versions of Windows.
            let mut stream = AutoStream::always(stream);
            stream.write_all(text.as_bytes()).and_then(|()| stream.flush())
        };
        let began = Instant::now();
        let written =
            self.stream.run(write, || signals.is_raised() && began.elapsed() > LAST_WORDS);
        self.closed.set(!matches!(written, Some(Ok(()))));
        written.unwrap_or(Ok(()))
    }
}

//! Blocking I/O that its caller can stop waiting for.

use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::{io, thread, time::Duration};

type Job<T> = Box<dyn FnOnce(&mut T) + Send>;

/// Owns a pipe or a terminal on a thread of its own, since a blocked read or write cannot be
/// interrupted in any portable way.
#[derive(Debug)]
pub struct IoThread<T>(Sender<Job<T>>);

impl<T: Send + 'static> IoThread<T> {
    /// Takes `owned`, and drops it once this is dropped and every job is done.
    ///
    /// It fails if the system will not start a thread.
    pub fn new(mut owned: T) -> io::Result<Self> {
        let (sender, jobs) = mpsc::channel::<Job<T>>();
        thread::Builder::new().spawn(move || jobs.iter().for_each(|job| job(&mut owned)))?;
        Ok(Self(sender))
    }

    /// Runs `job` after the earlier ones, without waiting for it.
    pub fn queue(&self, job: impl FnOnce(&mut T) + Send + 'static) {
        // This fails only if an earlier job panicked.
        _ = self.0.send(Box::new(job));
    }

    /// Runs `job` and waits for it, or returns `None` once `give_up` is true.
    pub fn run<R: Send + 'static>(
        &self,
        job: impl FnOnce(&mut T) -> R + Send + 'static,
        mut give_up: impl FnMut() -> bool,
    ) -> Option<R> {
        let (sender, result) = mpsc::sync_channel(1);
        self.queue(move |owned| _ = sender.send(job(owned)));
        loop {
            match result.recv_timeout(Duration::from_millis(20)) {
                Err(RecvTimeoutError::Timeout) if !give_up() => {}
                other => return other.ok(),
            }
        }
    }
}

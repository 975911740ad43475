//! Blocking I/O that its caller can walk away from. Shared with the console; not a stable API.

use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::{io, thread, time::Duration};

type Errand<T> = Box<dyn FnOnce(&mut T) + Send>;

/// Owns a pipe or a terminal on a thread of its own, since a blocked read or write cannot be
/// interrupted in any portable way.
#[derive(Debug)]
pub struct Courier<T>(Sender<Errand<T>>);

impl<T: Send + 'static> Courier<T> {
    /// Takes `owned`, and drops it when the courier is dropped and idle.
    pub fn new(mut owned: T) -> io::Result<Self> {
        let (sender, errands) = mpsc::channel::<Errand<T>>();
        thread::Builder::new()
            .spawn(move || errands.iter().for_each(|errand| errand(&mut owned)))?;
        Ok(Self(sender))
    }

    /// Runs `errand` and waits for it, or returns `None` once `give_up` is true.
    pub fn run<R: Send + 'static>(
        &self,
        errand: impl FnOnce(&mut T) -> R + Send + 'static,
        mut give_up: impl FnMut() -> bool,
    ) -> Option<R> {
        let (sender, result) = mpsc::sync_channel(1);
        self.0.send(Box::new(move |owned| _ = sender.send(errand(owned)))).ok()?;
        loop {
            match result.recv_timeout(Duration::from_millis(20)) {
                Err(RecvTimeoutError::Timeout) if !give_up() => {}
                other => return other.ok(),
            }
        }
    }
}

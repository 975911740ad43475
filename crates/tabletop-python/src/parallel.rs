//! Sharing a batch of games among threads. None outlives the call, so a process may fork afterwards.

use crate::Result;
use std::sync::Mutex;
use std::time::{Duration, Instant};

/// Less work than this is not worth starting a thread for.
const WORK_FOR_A_THREAD: Duration = Duration::from_micros(100);

/// Does `work` on each item with up to so many threads, but takes no more items after the `deadline`.
pub(crate) fn for_each<T>(
    items: &mut (impl ExactSizeIterator<Item = T> + Send),
    threads: usize,
    deadline: Instant,
    work: impl Fn(T) -> Result<()> + Sync,
) -> Result<()> {
    // The first item shows how long the rest will take.
    let began = Instant::now();
    items.next().map(&work).transpose()?;
    let worthwhile =
        began.elapsed().as_nanos() * items.len() as u128 / WORK_FOR_A_THREAD.as_nanos();
    let threads = threads.min(items.len()).min(worthwhile as usize);

    let items = Mutex::new(items);
    let next = || (Instant::now() < deadline).then(|| items.lock().ok()?.next())?;
    let run = || std::iter::from_fn(next).try_for_each(&work);
    std::thread::scope(|scope| {
        // Where no more threads may start, those that did start do all the work.
        let start = |_| std::thread::Builder::new().spawn_scoped(scope, run).ok();
        let helpers = Vec::from_iter((1..threads).map_while(start));
        run().and(helpers.into_iter().try_for_each(|helper| helper.join().expect("no game panics")))
    })
}

//! One address's processor time for one kind of work.

use super::{allowance::Allowance, quota::Quota};
use crate::limits::per_address::{Rate, WAITING};
use cpu_time::ThreadTime;
use std::future::poll_fn;
use std::time::{Duration, Instant};
use std::{io, pin::pin, sync::Arc, task::Poll};
use tabletop_pages::error::{Result, bug, too_many};
use tokio::runtime::{Builder, Runtime};
use tokio::sync::Mutex;

/// A request is refused rather than kept waiting for longer than this.
const LONGEST_WAIT: Duration = Duration::from_secs(1);
/// The seconds that go on a request or a job without being timed: parsing it, and its commit.
const OVERHEAD: f64 = 0.000_2;

/// The threads that every address's lane of one kind shares, in turn. They last as long as the program.
#[derive(Clone, Copy)]
pub(super) struct Threads(&'static Runtime);

impl Threads {
    pub(super) fn new(count: usize) -> io::Result<Self> {
        let mut pool = Builder::new_current_thread();
        // They give way to people's moves. Elsewhere a priority is the whole process's.
        #[cfg(target_os = "linux")]
        pool.on_thread_start(|| _ = rustix::process::nice(10));
        Ok(Self(Box::leak(Box::new(pool.max_blocking_threads(count).build()?))))
    }
}

pub(crate) struct Lane {
    pub(crate) seconds: Arc<Allowance>,
    /// Held by the one job that is running.
    running: Arc<Mutex<()>>,
    /// Held by the first of the futures that have been paused.
    paused: Mutex<()>,
    /// Counts the jobs and futures that hold or wait for those two.
    waiting: Quota,
    threads: Threads,
}

impl Lane {
    pub(super) fn new(seconds: Rate, threads: Threads) -> Self {
        let seconds = Arc::new(Allowance::new(seconds));
        let waiting = Quota::new(usize::MAX);
        Self { seconds, running: Arc::default(), paused: Mutex::default(), waiting, threads }
    }

    /// Refuses a request that would have to wait long.
    pub(crate) fn admit(&self) -> Result<()> {
        if self.waiting.held() >= WAITING || self.seconds.debt() > LONGEST_WAIT {
            return Err(too_many("your address is keeping the server too busy; wait a little"));
        }
        self.seconds.spend(OVERHEAD);
        Ok(())
    }

    /// The same for a request that someone would rather wait for, as a whole class may ask at once.
    pub(crate) fn admit_patiently(&self) -> Result<()> {
        if self.waiting.held() < 4 * WAITING { Ok(()) } else { self.admit() }
    }

    /// Runs a job on another thread, in its turn. It goes on even if the caller stops waiting.
    pub(crate) async fn run<T: Send + 'static>(
        &self,
        job: impl FnOnce() -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let (running, seconds) = (Arc::clone(&self.running), Arc::clone(&self.seconds));
        let (Threads(threads), waiting) = (self.threads, self.waiting.lease(1));
        let in_turn = async move {
            let _turn = (waiting, running.lock().await);
            seconds.repay().await;
            seconds.spend(OVERHEAD);
            threads
                .spawn_blocking(move || {
                    let (began, output) = (ThreadTime::now(), job());
                    // By the clock, a busy machine would make every job dear.
                    seconds.spend(began.elapsed().as_secs_f64());
                    output
                })
                .await
        };
        tokio::spawn(in_turn).await.and_then(|done| done).map_err(|_| bug())?
    }

    /// Times each step of a future that others wait for, and so must not be paused.
    pub(crate) async fn timing<T>(&self, future: impl Future<Output = T>) -> T {
        let mut future = pin!(future);
        poll_fn(|context| timed(&self.seconds, || future.as_mut().poll(context))).await
    }

    /// Times each step of a future, and pauses it whenever the lane's time has run out.
    pub(crate) async fn meter<T>(&self, future: impl Future<Output = T>) -> T {
        let mut future = pin!(future);
        loop {
            if !self.seconds.debt().is_zero() {
                let _turn = (self.waiting.lease(1), self.paused.lock().await);
                self.seconds.repay().await;
            }
            let mut has_stepped = false;
            let step = poll_fn(|context| match std::mem::replace(&mut has_stepped, true) {
                false => timed(&self.seconds, || future.as_mut().poll(context)).map(Some),
                true => Poll::Ready(None),
            });
            if let Some(output) = step.await {
                return output;
            }
        }
    }
}

fn timed<T>(seconds: &Allowance, job: impl FnOnce() -> T) -> T {
    let began = Instant::now();
    let output = job();
    seconds.spend(began.elapsed().as_secs_f64());
    output
}

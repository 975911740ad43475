//! A child process and its own children, which are ended together.

use crate::io_thread::IoThread;
use process_wrap::std::{ChildWrapper, CommandWrap};
use std::io;
use std::process::{Command, ExitStatus};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

pub(super) type Guard = Box<dyn Send>;
type Child = Mutex<Box<dyn ChildWrapper>>;

/// The groups that may be alive, or `None` once they have all been killed.
static GROUPS: Mutex<Option<Vec<Weak<Child>>>> = Mutex::new(Some(Vec::new()));

/// Kills every outside bot of this process with its children, and lets no more start. Call it
/// before an exit that runs no destructors. It takes locks, so call it from a thread and not from
/// a signal handler.
pub fn kill_outside_bots() {
    let mut groups = lock(&GROUPS);
    for child in groups.take().iter().flatten().filter_map(Weak::upgrade) {
        _ = lock(&child).start_kill();
    }
}

/// A session on Unix and a job object on Windows. Dropping it kills all that is in it.
pub(super) struct ProcessGroup {
    child: Arc<Child>,
    guard: Mutex<Option<Guard>>,
    /// On Linux, a child that is to die with its parent dies with the thread that started it.
    _parent: Mutex<IoThread<()>>,
}

impl ProcessGroup {
    pub(super) fn spawn(command: Command, watch: &dyn Fn(u32) -> Guard) -> io::Result<Self> {
        let parent = IoThread::new(())?;
        let child = parent.run(|()| Self::start(command), || false).expect("it is waited for")?;
        let guard = Mutex::new(Some(watch(lock(&child).id())));
        Ok(Self { child, guard, _parent: Mutex::new(parent) })
    }

    fn start(command: Command) -> io::Result<Arc<Child>> {
        let mut command = CommandWrap::from(command);
        // A session has no controlling terminal, so Ctrl-C does not reach it, and `stty tostop`
        // does not stop it for writing to standard error.
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessSession);
        #[cfg(windows)]
        {
            use process_wrap::std::{CreationFlags, JobObject, KillOnDrop};
            /// Ctrl-C does not reach such a group.
            const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
            // The job is outermost, so that `status` can look past it to the first process.
            command.wrap(CreationFlags(CREATE_NEW_PROCESS_GROUP)).wrap(KillOnDrop).wrap(JobObject);
        }

        // The lock is held throughout, so that `kill_outside_bots` misses no child.
        let mut groups = lock(&GROUPS);
        let groups = groups.as_mut().ok_or_else(|| io::Error::other("the program is ending"))?;
        let child = Arc::new(Mutex::new(command.spawn()?));
        groups.retain(|group| group.strong_count() > 0);
        groups.push(Arc::downgrade(&child));
        Ok(child)
    }

    /// How the first process ended, if it has. Its children may still be running.
    pub(super) fn status(&self) -> Option<ExitStatus> {
        lock(&self.child).inner_mut().try_wait().ok().flatten()
    }

    pub(super) fn kill(&self) {
        drop(lock(&self.guard).take());
        // This fails only when there is nothing left to kill.
        _ = lock(&self.child).start_kill();
    }
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        self.kill();
        _ = lock(&self.child).inner_mut().wait();
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

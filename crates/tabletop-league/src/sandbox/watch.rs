//! Keeping each confined program within its share of the machine.
//!
//! The system has no limit on one program's processes or files that needs no privilege. So the league
//! looks at them all a few times a second, and at each as it ends. A program that has passed a limit
//! may have harmed others by then, so that counts as an accident, and their failures are not believed.

use super::cell::Cell;
use crate::lock::lock;
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, Weak};
use std::{fs, io, thread, time::Duration};

const PAUSE: Duration = Duration::from_millis(250);

struct Limit {
    most: u64,
    /// If the machine runs out before any program has passed the limit, the one that uses most is the
    /// cause, provided that it uses more than this.
    ordinary: u64,
    amount: &'static str,
    what: &'static str,
}

const PROCESSES: Limit =
    Limit { most: 128, ordinary: 32, amount: "128", what: "processes and threads" };
const MEMORY: Limit =
    Limit { most: 1 << 30, ordinary: u64::MAX, amount: "1 GiB of", what: "memory" };
const SCRATCH: Limit =
    Limit { most: 100 << 20, ordinary: 1 << 20, amount: "100 MiB of", what: "space for files" };

/// No process or file can grow past these between two looks.
#[cfg(target_os = "linux")]
pub(super) const BACKSTOPS: [u64; 2] = [2 * MEMORY.most, 2 * SCRATCH.most];

#[derive(Debug, Default)]
pub(crate) struct Watch {
    state: Mutex<State>,
    /// How many there have been, and the cause of the last.
    accidents: Mutex<(u64, String)>,
}

#[derive(Debug, Default)]
struct State {
    /// By the id of the first process, which is that of the whole session.
    running: BTreeMap<u32, Arc<Cell>>,
    /// The most that the disk has had free since the programs' files were last measured.
    most_free: u64,
}

/// A program is watched until this is dropped.
pub(crate) struct Watched(Arc<Watch>, u32);

impl Drop for Watched {
    fn drop(&mut self) {
        self.0.look(Some(self.1));
        lock(&self.0.state).running.remove(&self.1);
    }
}

impl Watch {
    /// Starts looking, for as long as anyone else holds the watch.
    pub(crate) fn start(self: &Arc<Self>) -> io::Result<()> {
        let watch = Arc::downgrade(self);
        let look = move || {
            while Weak::upgrade(&watch).map(|watch| watch.look(None)).is_some() {
                thread::sleep(PAUSE);
            }
        };
        thread::Builder::new().spawn(look).map(drop)
    }

    pub(crate) fn add(self: &Arc<Self>, pid: u32, cell: &Arc<Cell>) -> Watched {
        lock(&self.state).running.insert(pid, Arc::clone(cell));
        Watched(Arc::clone(self), pid)
    }

    pub(crate) fn accidents(&self) -> (u64, String) {
        lock(&self.accidents).clone()
    }

    pub(crate) fn note_accident(&self, cause: String) {
        let mut accidents = lock(&self.accidents);
        *accidents = (accidents.0 + 1, cause);
    }

    fn look(&self, ending: Option<u32>) {
        let State { running, most_free } = &mut *lock(&self.state);
        let Some(any) = running.values().next() else { return };
        let (sessions, free) = (sessions(), free_bytes(any));
        // Measuring every program's files is slow, so it waits until the disk shows that it may matter.
        let (is_full, has_shrunk) =
            (free < SCRATCH.ordinary, free.saturating_add(8 << 20) < *most_free);
        *most_free = if has_shrunk { free } else { free.max(*most_free) };
        let used = |at: usize| {
            running.keys().map(|pid| sessions.get(pid).map_or(0, |used| used[at])).collect()
        };
        let is_measured = |pid| is_full || has_shrunk || ending == Some(pid);
        let written =
            running.iter().map(|(&pid, cell)| if is_measured(pid) { cell.written() } else { 0 });
        let limits: [(_, Vec<u64>, _); 3] = [
            (PROCESSES, used(0), ending.is_some() && !can_start_threads()),
            (MEMORY, used(1), false),
            (SCRATCH, written.collect(), is_full),
        ];
        for (Limit { most, ordinary, amount, what }, used, is_short) in limits {
            if is_short {
                self.note_accident(format!("it has run out of {what}"));
            }
            for ((&pid, cell), &own) in running.iter().zip(&used) {
                let excess = match own > most {
                    true => format!("passed the sandbox's limit of {amount} {what}"),
                    false
                        if is_short && own > ordinary && used.iter().all(|&other| other <= own) =>
                    {
                        format!("used up the machine's {what}")
                    }
                    false => continue,
                };
                self.note_accident(format!("a bot {excess}"));
                lock(&cell.excess).get_or_insert(excess);
                kill_group(pid);
                cell.clear();
            }
        }
    }
}

/// By session, its processes and threads, and its bytes of memory.
fn sessions() -> BTreeMap<u32, [u64; 2]> {
    let read = |process: fs::DirEntry| {
        process.file_name().to_str()?.parse::<u32>().ok()?;
        let status = fs::read(process.path().join("stat")).ok()?;
        // The fields after the program's name are numbered from 3 in proc(5).
        let fields = str::from_utf8(status.rsplit(|&byte| byte == b')').next()?).ok()?;
        let field = |number: usize| fields.split_whitespace().nth(number - 3)?.parse::<u64>().ok();
        Some((field(6)? as u32, field(20)?, field(24)? * page_bytes()))
    };
    let mut sessions = BTreeMap::<_, [u64; 2]>::new();
    for (session, threads, bytes) in
        fs::read_dir("/proc").into_iter().flatten().flatten().filter_map(read)
    {
        let used = sessions.entry(session).or_default();
        *used = [used[0] + threads, used[1] + bytes];
    }
    sessions
}

/// Whether there is room for a few more, as a program that has just failed for lack of them has freed its own.
fn can_start_threads() -> bool {
    let held = Mutex::new(());
    thread::scope(|scope| {
        let _held = lock(&held);
        (0..PROCESSES.ordinary).all(|_| {
            thread::Builder::new().stack_size(0).spawn_scoped(scope, || drop(lock(&held))).is_ok()
        })
    })
}

#[cfg(target_os = "linux")]
use rustix::{param::page_size, process};

fn page_bytes() -> u64 {
    #[cfg(target_os = "linux")]
    return page_size() as u64;
    #[cfg(not(target_os = "linux"))]
    0
}

#[cfg_attr(not(target_os = "linux"), expect(unused_variables))]
fn free_bytes(cell: &Cell) -> u64 {
    #[cfg(target_os = "linux")]
    if let Some(Ok(disk)) = cell.scratch.parent().map(rustix::fs::statvfs) {
        return if disk.f_files > 0 && disk.f_favail == 0 {
            0
        } else {
            disk.f_bavail * disk.f_frsize
        };
    }
    u64::MAX
}

#[cfg_attr(not(target_os = "linux"), expect(unused_variables))]
fn kill_group(pid: u32) {
    #[cfg(target_os = "linux")]
    if let Some(group) = process::Pid::from_raw(pid.cast_signed()) {
        _ = process::kill_process_group(group, process::Signal::KILL);
    }
}

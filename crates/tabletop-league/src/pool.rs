//! Hands out the work so that programs are started as seldom as can be, as starting one takes as
//! long as dozens of games.

/// How many tasks are looked at for one whose bots are running already.
const TASKS_CONSIDERED: usize = 2_000;

/// Fixtures that one group plays in a row.
pub(crate) struct Task {
    pub(crate) entries: Vec<usize>,
    pub(crate) fixtures: Vec<u64>,
}

/// A task, with the bots that go with it.
pub(crate) struct Assignment<B> {
    pub(crate) task: Task,
    /// For each of its entries, a bot that is running, or `None` if one must be started.
    pub(crate) bots: Vec<Option<B>>,
    /// Bots that must be ended first, to make room.
    pub(crate) to_end: Vec<B>,
}

/// The tasks that are left, and the bots that are running.
pub(crate) struct Pool<B> {
    /// The next is the last.
    tasks: Vec<Task>,
    entries: Vec<EntryBots<B>>,
    running: usize,
    most_running: usize,
}

struct EntryBots<B> {
    idle: Vec<B>,
    playing: usize,
    tasks_left: usize,
}

impl<B> Pool<B> {
    pub(crate) fn new(mut tasks: Vec<Task>, entries: usize, most_running: usize) -> Self {
        let new = |_| EntryBots { idle: Vec::new(), playing: 0, tasks_left: 0 };
        let mut entries: Vec<_> = (0..entries).map(new).collect();
        tasks.iter().flat_map(|task| &task.entries).for_each(|&at| entries[at].tasks_left += 1);
        tasks.reverse();
        Self { tasks, entries, running: 0, most_running }
    }

    pub(crate) fn take(&mut self) -> Option<Assignment<B>> {
        // An entry that another thread has will soon be idle, so it is better not to start it twice.
        let readiness = |&entry: &usize| match &self.entries[entry] {
            bots if !bots.idle.is_empty() => 2,
            bots => -i32::from(bots.playing > 0),
        };
        let considered = self.tasks.len().saturating_sub(TASKS_CONSIDERED)..self.tasks.len();
        let best =
            considered.max_by_key(|&at| self.tasks[at].entries.iter().map(readiness).sum::<i32>());
        let task = self.tasks.remove(best?);

        let mut bots = Vec::new();
        for &entry in &task.entries {
            let own = &mut self.entries[entry];
            (own.playing, own.tasks_left) = (own.playing + 1, own.tasks_left - 1);
            self.running += usize::from(own.idle.is_empty());
            bots.push(own.idle.pop());
        }
        let excess = self.running.saturating_sub(self.most_running);
        let to_end = (0..excess).filter_map(|_| self.remove_idle()).collect();
        Some(Assignment { task, bots, to_end })
    }

    pub(crate) fn give_back(&mut self, entry: usize, bot: B) {
        self.entries[entry].playing -= 1;
        self.entries[entry].idle.push(bot);
    }

    /// The idle bot that will be missed least: a second copy, or else the one with least to do.
    pub(crate) fn remove_idle(&mut self) -> Option<B> {
        let idle = self.entries.iter_mut().filter(|bots| !bots.idle.is_empty());
        let bot = idle
            .min_by_key(|bots| (bots.idle.len() + bots.playing == 1, bots.tasks_left))?
            .idle
            .pop();
        self.running -= 1;
        bot
    }
}

#[cfg(test)]
mod tests {
    use super::{Assignment, Pool, Task};
    use crate::schedule::Schedule;
    use std::collections::VecDeque;

    /// The programs that are started, and the most that run at once, when two threads take turns.
    fn starts(entries: usize, seats: usize) -> (usize, usize) {
        let schedule = Schedule::new((0..entries).collect(), seats, 1_000, 1);
        let task = |fixtures: Vec<u64>| Task { entries: schedule.group(fixtures[0]), fixtures };
        let tasks = schedule.fixtures_by_group().into_iter().map(task).collect();
        let (mut pool, mut playing) = (Pool::new(tasks, entries, 24), VecDeque::new());
        let (mut started, mut ended, mut most, mut fixtures) = (0, 0, 0, 0);
        while let Some(Assignment { task, bots, to_end }) = pool.take() {
            started += bots.iter().filter(|bot| bot.is_none()).count();
            (ended, fixtures) = (ended + to_end.len(), fixtures + task.fixtures.len());
            most = most.max(started - ended);
            playing.push_back(task);
            if playing.len() == 2 {
                for entry in playing.pop_front().unwrap().entries {
                    pool.give_back(entry, ());
                }
            }
        }
        assert_eq!(fixtures as u64, schedule.fixtures());
        (started, most)
    }

    #[test]
    fn a_class_needs_few_starts_and_its_size_does_not_change_how_many_bots_run() {
        for seats in [2, 4] {
            let (started, most) = starts(30, seats);
            assert!(started < 60, "{started}");
            assert_eq!((most, starts(300, seats).1), (24, 24));
        }
    }
}

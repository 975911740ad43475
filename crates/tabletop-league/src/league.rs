//! A league's entries and settings.

use crate::{
    entries::PassedOver, entry::Entry, error::LeagueError, machine::Machine, program::Program,
};
use rayon::prelude::*;
use tabletop::{Game, Roster};
use tabletop_text::Narrator;

const MOST_ENTRIES: usize = 1_000;

/// A league that is ready to [`run`](Self::run).
#[must_use]
pub struct League<'a, N: Narrator> {
    /// What each game starts as.
    pub game: N::Game,
    /// The built-in bots, from the weakest.
    pub roster: Roster<N::Game>,
    pub entries: Vec<Entry>,
    /// What the report lists besides the entries.
    pub passed_over: Vec<PassedOver>,
    /// The seed of the deals and of the schedule.
    pub seed: u64,
    /// About how many games each entry plays.
    pub games: u32,
    pub machine: Machine,
    /// Called from any thread, as the work goes on.
    pub progress: &'a (dyn Fn(Progress) + Sync),
}

/// How far a league has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    /// This many entries are about to be tried.
    Trying(u64),
    /// This many games are about to be played.
    Playing(u64),
    /// One of them is done, or has been called off.
    OneDone,
    /// This many entries are about to get their marks.
    Marking(u64),
}

impl<N: Narrator> League<'_, N> {
    /// A league with seed 0, in which each entry plays about 1,000 games.
    pub fn new(game: N::Game, entries: Vec<Entry>) -> Self {
        let (roster, machine) = (N::roster(), Machine::default());
        Self {
            game,
            roster,
            entries,
            passed_over: Vec::new(),
            seed: 0,
            games: 1_000,
            machine,
            progress: &|_| (),
        }
    }

    /// Checks the entries' names, and gives each program its own files.
    pub(crate) fn admit_entries(&mut self) -> Result<(), LeagueError> {
        if self.entries.len() > MOST_ENTRIES {
            return Err(LeagueError::TooMany { most: MOST_ENTRIES });
        }
        let folded: Vec<_> = self.entries.iter().map(|entry| entry.name().to_lowercase()).collect();
        for (at, entry) in self.entries.iter().enumerate() {
            if folded[..at].contains(&folded[at]) {
                return Err(LeagueError::SameName(entry.name().into()));
            } else if entry.is_built_in() {
                self.roster.find(entry.name())?;
            }
        }
        Program::share_out(
            self.entries.iter_mut().filter_map(|entry| entry.program.as_mut()?.as_mut().ok()),
        );
        Ok(())
    }

    /// Works on each of these entries in parallel. Those that an interruption cuts short are left out.
    pub(crate) fn for_each_entry<T: Send>(
        &self,
        entries: &[usize],
        work: impl Fn(usize) -> Option<T> + Sync,
    ) -> Result<Vec<(usize, T)>, LeagueError> {
        let work = |&entry: &usize| {
            let done = (!self.machine.is_stopping()).then(|| work(entry))?;
            (self.progress)(Progress::OneDone);
            Some((entry, done?))
        };
        let threads = self.machine.threads(entries.len(), N::Game::SEATS)?;
        Ok(threads.install(|| entries.par_iter().with_max_len(1).filter_map(work).collect()))
    }
}

//! A league's entries and settings.

use crate::entry::{Entry, MOST_ENTRIES, Source};
use crate::{entries::PassedOver, error::LeagueError, in_place::share_out, machine::Machine};
use rayon::prelude::*;
use tabletop::{Game, Roster};
use tabletop_text::Narrator;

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
        let sources = self.entries.iter_mut().map(|entry| &mut entry.source);
        let in_place = sources.filter_map(|source| {
            if let Source::InPlace(program) = source { Some(&mut **program) } else { None }
        });
        share_out(in_place.collect());
        self.machine.open()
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

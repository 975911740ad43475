//! A league's entries and settings.

use crate::entry::{Entry, MOST_ENTRIES, Source};
use crate::{entries::PassedOver, error::LeagueError, in_place::share_out, machine::Machine};
use rayon::prelude::*;
use std::collections::BTreeSet;
use tabletop::{Game, Roster};
use tabletop_text::Narrator;

/// How many games each entry plays, unless another number is asked for.
pub const USUAL_GAMES: u32 = 1_000;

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
    /// About how many games each entry plays against the others. The games for its mark are in proportion.
    pub games: u32,
    /// Whether hand-ins that are new or changed may be taken into a league that has begun.
    pub update: bool,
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
            games: USUAL_GAMES,
            update: false,
            machine,
            progress: &|_| (),
        }
    }

    /// Checks the entries' names, and gives each program that runs in place its own files.
    pub(crate) fn admit_entries(&mut self) -> Result<(), LeagueError> {
        if self.entries.len() > MOST_ENTRIES {
            return Err(LeagueError::TooMany { most: MOST_ENTRIES });
        }
        let (mut names, mut in_place) = (BTreeSet::new(), Vec::new());
        for entry in &mut self.entries {
            if !names.insert(entry.name.to_lowercase()) {
                return Err(LeagueError::SameName(entry.name.clone()));
            } else if entry.is_built_in {
                self.roster.find(&entry.name)?;
            } else if let Some(Source::InPlace(program)) = &mut entry.source {
                in_place.push(&mut **program);
            }
        }
        share_out(in_place);
        for entry in &mut self.entries {
            if let Some(program) = entry.in_place() {
                entry.fingerprint = program.fingerprint();
            }
        }
        self.machine.open()
    }

    /// Works on each of these in parallel. Those that an interruption cuts short give `None`.
    pub(crate) fn for_each<E: Sync, T: Send>(
        &self,
        stage: fn(u64) -> Progress,
        entries: &[E],
        work: impl Fn(&E) -> Option<T> + Sync,
    ) -> Result<Vec<Option<T>>, LeagueError> {
        (self.progress)(stage(entries.len() as u64));
        let work = |entry| {
            let done = (!self.machine.is_stopping()).then(|| work(entry))?;
            (self.progress)(Progress::OneDone);
            done
        };
        let threads = self.machine.threads(entries.len(), N::Game::SEATS)?;
        Ok(threads.install(|| entries.par_iter().with_max_len(1).map(work).collect()))
    }
}

//! Ranks many bots against each other, whatever the broken ones among them do.
//!
//! ```
//! use marble_core::MarbleMaster;
//! use tabletop_arena::league::{Entry, League};
//!
//! # let folder = tempfile::tempdir()?;
//! # let results = folder.path();
//! let roster = ["a", "b"].iter().fold(marble_bots::roster(), |roster, name| {
//!     roster.with(name, || marble_bots::RandomBot)
//! });
//! // `Entries::read` finds outside programs in a folder, an archive or a roster file.
//! let entries = ["a", "b", "random", "greedy"].map(Entry::built_in);
//! let league = League::new(MarbleMaster::default(), roster, entries)?.seed(1).games(200);
//! assert_eq!(league.run(results)?.rows[0].name, "greedy");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod entries;
mod entry;
mod entry_folder;
mod error;
mod feedback;
mod fingerprint;
mod folder;
mod log;
mod marks;
mod matrix;
mod players;
mod pool;
mod program;
mod rating;
mod report;
mod results;
mod run;
mod schedule;
mod settings;
mod sheet;
mod standings;
mod trial;
mod words;

pub use entries::{Entries, PassedOver};
pub use entry::Entry;
pub use error::LeagueError;
pub use marks::Coach;
pub use rating::{RatedGame, Ratings};
pub use settings::Progress;
pub use standings::{Standing, Standings};
pub use trial::Trial;

use crate::sandbox::Sandbox;
use program::Program;
use settings::Settings;
use std::sync::{Arc, atomic::AtomicBool};
use std::{path::Path, time::Duration};
use tabletop::{Roster, record::Recordable};

/// A league's entries and settings.
#[must_use]
pub struct League<'a, G> {
    settings: Settings<'a, G>,
}

impl<'a, G: Recordable> League<'a, G> {
    /// The most entries.
    pub const MAX_ENTRIES: usize = 1_000;
    /// The most games for each entry.
    pub const MAX_GAMES: u32 = 1_000_000;

    /// A league with seed 0, in which each entry plays about 1,000 games, each starting as `game`.
    ///
    /// It fails if two entries have one name, `roster` lacks a built-in one, or there are too many.
    pub fn new(
        game: G,
        roster: Roster<G>,
        entries: impl IntoIterator<Item = Entry>,
    ) -> Result<Self, LeagueError> {
        let mut entries: Vec<_> = entries.into_iter().collect();
        if entries.len() > Self::MAX_ENTRIES {
            return Err(LeagueError::TooMany { most: Self::MAX_ENTRIES });
        }
        let folded: Vec<_> = entries.iter().map(|entry| entry.name().to_lowercase()).collect();
        for (at, entry) in entries.iter().enumerate() {
            if folded[..at].contains(&folded[at]) {
                return Err(LeagueError::SameName(entry.name().into()));
            } else if entry.is_built_in() {
                roster.find(entry.name())?;
            }
        }
        Program::share_out(entries.iter_mut().filter_map(|it| it.program.as_mut()?.as_mut().ok()));
        Ok(Self { settings: Settings::new(game, roster, entries) })
    }

    /// The seed that the league in `folder` was begun with, if there is one.
    pub fn seed_in(folder: &Path) -> Option<u64> {
        folder::stored_seed(folder)
    }

    /// The seed of the deals and of the schedule.
    pub fn seed(mut self, seed: u64) -> Self {
        self.settings.seed = seed;
        self
    }

    /// About how many games each entry plays, up to [`MAX_GAMES`](Self::MAX_GAMES).
    pub fn games(mut self, games: u32) -> Self {
        self.settings.games = games.min(Self::MAX_GAMES);
        self
    }

    /// The most threads: 0 for one on each core. At most twelve bots run for each.
    pub fn threads(mut self, threads: usize) -> Self {
        self.settings.threads = threads;
        self
    }

    /// As [`OutsideBot::timeout`](crate::OutsideBot::timeout).
    pub fn timeout(mut self, limit: Duration) -> Self {
        self.settings.timeout = limit;
        self
    }

    /// As [`OutsideBot::start_timeout`](crate::OutsideBot::start_timeout).
    pub fn start_timeout(mut self, limit: Duration) -> Self {
        self.settings.start_timeout = Some(limit);
        self
    }

    /// Once `flag` is set, the league stops, and gives the standings so far.
    pub fn interrupted_by(mut self, flag: Arc<AtomicBool>) -> Self {
        self.settings.interrupt = flag;
        self
    }

    /// Calls `progress`, from any thread, as the work goes on.
    pub fn on_progress(mut self, progress: impl Fn(Progress) + Sync + 'a) -> Self {
        self.settings.progress = Box::new(progress);
        self
    }

    /// For the console: what the report lists besides the entries, who writes each entry's feedback,
    /// and what confines the programs.
    pub fn for_a_class(
        self,
        passed_over: &'a [PassedOver],
        coach: &'a dyn Coach<G>,
        sandbox: Option<&'a Sandbox>,
    ) -> Self {
        Self { settings: Settings { passed_over, coach: Some(coach), sandbox, ..self.settings } }
    }

    /// Why a [`check`](Self::check) was cut short, if this machine was the cause.
    pub fn breakdown(&self) -> Option<LeagueError> {
        self.settings.breakdown.get().cloned().map(LeagueError::Breakdown)
    }

    /// Only tries each outside program, in a few games that ask it for every kind of move. Nothing
    /// is written. After an interruption, those that were not tried are left out.
    pub fn check(&self) -> Vec<Trial> {
        trial::try_all(&self.settings, &[], None)
    }

    /// Plays the games that `folder` does not have yet, and writes the results there.
    ///
    /// It fails if there are too few entries for one table, if `folder` cannot be written, or if it
    /// holds a league with other entries or settings. Nothing that a bot does is an error.
    pub fn run(&self, folder: &Path) -> Result<Standings, LeagueError> {
        let (entries, seats) = (self.settings.entries.len(), G::SEATS);
        if entries < seats {
            return Err(LeagueError::TooFew { entries, seats });
        }
        let given = &self.settings;
        let settings = Settings {
            entries: folder::entries_as_begun(&given.entries, folder),
            game: given.game.clone(),
            roster: given.roster.clone(),
            interrupt: Arc::clone(&given.interrupt),
            progress: Box::new(&given.progress),
            breakdown: Default::default(),
            ..*given
        };
        run::run(&settings, folder)
    }
}

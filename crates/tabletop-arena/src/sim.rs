//! Running a simulation.

mod ledger;
mod plan;
mod schedule;
mod worker;

pub use ledger::{Failure, Partial};

use crate::report::{Report, Statistic};
use ledger::{Ledger, Tally};
use plan::Plan;
use schedule::Schedule;
use std::sync::{Arc, atomic::AtomicBool};
use std::{io, num::NonZero, panic, thread, time::Duration};
use tabletop::{Decider, Game, PlayError, Seat};
use worker::Worker;

/// The pause before each thread that has no core of its own. A quick run ends before most start.
const EXTRA_THREAD_PAUSE: Duration = Duration::from_millis(2);

/// Many games from one starting position, between the same entries.
///
/// Game `K` is the one that `Table::numbered(game, seed, K)` gives, so results never depend on
/// the number of threads, provided that each decider forgets everything at `start`.
#[must_use]
pub struct Sim<'a, G> {
    plan: Plan<'a, G>,
}

/// Why a simulation gave no report.
#[derive(Debug, thiserror::Error)]
pub enum SimError<G: Game> {
    /// A game could not be finished. It is the first such game.
    #[error("game {game_number}: {error}")]
    Game { game_number: u64, error: PlayError<G> },
    /// There must be one entry for each seat. There were this many.
    #[error("{name} needs {seats} entries, not {0}", name = G::NAME, seats = G::SEATS)]
    EntryCount(usize),
    #[error("the last game's number would be past 2^64 - 1")]
    PastLastGame,
    #[error("cannot start threads: {0}")]
    Threads(String),
}

impl<'a, G: Game> Sim<'a, G> {
    /// 10,000 games from game 1, on all cores. Add an [`entry`](Self::entry) for each seat.
    pub fn new(game: G, seed: u64) -> Self {
        let plan = Plan {
            game,
            seed,
            entries: Vec::new(),
            first_game: 1,
            games: 10_000,
            rotate: false,
            threads: 0,
            interrupt: Arc::default(),
            progress: Box::new(|_| ()),
        };
        Self { plan }
    }

    /// Adds a player. Each thread calls `make`, keeps the decider from game to game, and
    /// [closes](Decider::close) it after the last.
    pub fn entry<D: Decider<G> + 'a>(self, make: impl Fn() -> D + Sync + 'a) -> Self {
        self.boxed_entry(move || Box::new(make()))
    }

    /// Like [`entry`](Self::entry), for a player chosen at run time. It saves a second box.
    pub fn boxed_entry(mut self, make: impl Fn() -> Box<dyn Decider<G> + 'a> + Sync + 'a) -> Self {
        self.plan.entries.push(Box::new(make));
        self
    }

    /// How many games to play.
    pub fn games(mut self, games: u64) -> Self {
        self.plan.games = games;
        self
    }

    /// The first game's number.
    pub fn first_game(mut self, first_game: u64) -> Self {
        self.plan.first_game = first_game;
        self
    }

    /// Whether entry `i` sits at seat `(i + K - 1) mod seats` in game `K`, and not always at `i`.
    pub fn rotate(mut self, rotate: bool) -> Self {
        self.plan.rotate = rotate;
        self
    }

    /// The most threads to use: 0 for one on each core. A short run uses fewer.
    pub fn threads(mut self, threads: usize) -> Self {
        self.plan.threads = threads;
        self
    }

    /// Once `flag` is set, the run stops before the next move and reports the games that were finished.
    pub fn interrupted_by(mut self, flag: Arc<AtomicBool>) -> Self {
        self.plan.interrupt = flag;
        self
    }

    /// Calls `progress`, from any thread, with the number of games that have just been finished.
    pub fn on_progress(mut self, progress: impl Fn(u64) + Sync + 'a) -> Self {
        self.plan.progress = Box::new(progress);
        self
    }

    /// The entry that sits at `seat` in a game.
    #[inline]
    pub fn entry_at(&self, seat: Seat, game_number: u64) -> usize {
        self.plan.entry_at(seat, game_number)
    }

    /// Plays the games. The [crate's front page](crate) has an example.
    ///
    /// It fails with [`SimError::Game`] for the first game that failed, or whatever kept the run
    /// from starting.
    pub fn run(&self) -> Result<Report, SimError<G>> {
        self.run_counting(()).map(|(report, ())| report)
    }

    /// Plays the games, and also fills in a [`Statistic`], which must be empty.
    ///
    /// ```
    /// use marble_core::{MarbleMaster, RandomBot};
    /// use tabletop::{Game, Outcome};
    /// use tabletop_arena::{Sim, Statistic};
    ///
    /// #[derive(Clone)]
    /// struct ShortGames(u64);
    ///
    /// impl<G: Game> Statistic<G> for ShortGames {
    ///     fn ended(&mut self, game: &G, _: Outcome) {
    ///         self.0 += u64::from(game.rounds() < 5);
    ///     }
    ///     fn merge(&mut self, other: Self) {
    ///         self.0 += other.0;
    ///     }
    /// }
    ///
    /// let sim = (0..4).fold(Sim::new(MarbleMaster::default(), 42), |sim, _| sim.entry(|| RandomBot));
    /// let (report, short) = sim.games(100).run_counting(ShortGames(0))?;
    /// assert_eq!(short.0, report.games_by_rounds[..5].iter().sum::<u64>());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn run_counting<S: Statistic<G>>(&self, counts: S) -> Result<(Report, S), SimError<G>> {
        match self.run_to_failure(counts)? {
            Partial { failure: Some(Failure { game_number, error }), .. } => {
                Err(SimError::Game { game_number, error })
            }
            Partial { report, counts, .. } => Ok((report, counts)),
        }
    }

    /// Like [`run_counting`](Self::run_counting), but a game that fails loses no results: they are
    /// those of the games before it, however many threads there are.
    ///
    /// The error is whatever kept the run from starting. It is never [`SimError::Game`].
    pub fn run_to_failure<S: Statistic<G>>(&self, counts: S) -> Result<Partial<G, S>, SimError<G>> {
        let plan = &self.plan;
        if plan.entries.len() != G::SEATS {
            return Err(SimError::EntryCount(plan.entries.len()));
        }
        plan.first_game.checked_add(plan.games.saturating_sub(1)).ok_or(SimError::PastLastGame)?;
        let empty = Tally { report: Report::new(plan.seed, G::SEATS), counts };
        let (schedule, ledger) = (Schedule::new(plan.games), Ledger::new(plan.first_game));
        let work = || Worker::new(plan, &schedule, &empty).work(&ledger);
        run_on_threads(plan.threads, work, |started| {
            started < plan.games && schedule.has_more() && !plan.is_interrupted()
        })
        .map_err(|error| SimError::Threads(error.to_string()))?;
        Ok(ledger.total(empty))
    }
}

/// Runs `work` on up to `most` threads, adding one while `wanted` says so for the number started.
fn run_on_threads(
    most: usize,
    work: impl Fn() + Sync,
    wanted: impl Fn(u64) -> bool,
) -> io::Result<()> {
    let cores = thread::available_parallelism().map_or(1, NonZero::get);
    let most = if most == 0 { cores } else { most };
    thread::scope(|scope| {
        let mut threads = Vec::new();
        while threads.len() < most && wanted(threads.len() as u64) {
            match thread::Builder::new().spawn_scoped(scope, &work) {
                Ok(thread) => threads.push(thread),
                Err(error) if threads.is_empty() => return Err(error),
                // Fewer threads give the same results.
                Err(_) => break,
            }
            if (cores..most).contains(&threads.len()) {
                thread::sleep(EXTRA_THREAD_PAUSE);
            }
        }
        for thread in threads {
            thread.join().unwrap_or_else(|panicked| panic::resume_unwind(panicked));
        }
        Ok(())
    })
}

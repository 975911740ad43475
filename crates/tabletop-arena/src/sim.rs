//! Running a simulation.

use crate::{Longest, Report, Statistic, schedule::Schedule};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use tabletop::{Decider, Game, Move, PlayError, Seat, Table};

type Entry<'a, G> = Box<dyn Fn() -> Box<dyn Decider<G> + 'a> + Sync + 'a>;

/// Many games from one starting position, between the same entries.
///
/// Game `K` is the one that `Table::numbered(game, seed, K)` gives, so results never depend on
/// the number of threads, provided that each decider forgets everything at `start`.
#[must_use]
pub struct Sim<'a, G> {
    game: G,
    seed: u64,
    entries: Vec<Entry<'a, G>>,
    first_game: u64,
    games: u64,
    rotate: bool,
    threads: usize,
    interrupt: Arc<AtomicBool>,
    progress: Box<dyn Fn(u64) + Sync + 'a>,
}

/// Why a simulation gave no report.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SimError<G: Game> {
    /// A game could not be finished. It is the first such game.
    #[error("game {game_number}: {error}")]
    Game {
        /// Its number.
        game_number: u64,
        /// What went wrong.
        error: PlayError<G>,
    },
    /// There must be one entry for each seat. There were this many.
    #[error("{name} needs {seats} entries, not {0}", name = G::NAME, seats = G::SEATS)]
    EntryCount(usize),
    /// The last game's number would not fit in 64 bits.
    #[error("the last game's number would be past 2^64 - 1")]
    PastLastGame,
    /// The system would not start the threads.
    #[error("cannot start threads: {0}")]
    Threads(String),
}

impl<'a, G: Game> Sim<'a, G> {
    /// 10,000 games from game 1, on all cores. Add an [`entry`](Self::entry) for each seat.
    pub fn new(game: G, seed: u64) -> Self {
        Self {
            game,
            seed,
            entries: Vec::new(),
            first_game: 1,
            games: 10_000,
            rotate: false,
            threads: 0,
            interrupt: Arc::default(),
            progress: Box::new(|_| ()),
        }
    }

    /// Adds a player. Each thread calls `make` once, and keeps the decider from game to game.
    pub fn entry<D: Decider<G> + 'a>(self, make: impl Fn() -> D + Sync + 'a) -> Self {
        self.boxed_entry(move || Box::new(make()))
    }

    /// Like [`entry`](Self::entry), for a player chosen at run time. It saves a second box.
    pub fn boxed_entry(mut self, make: impl Fn() -> Box<dyn Decider<G> + 'a> + Sync + 'a) -> Self {
        self.entries.push(Box::new(make));
        self
    }

    /// How many games to play.
    pub fn games(self, games: u64) -> Self {
        Self { games, ..self }
    }

    /// The first game's number.
    pub fn first_game(self, first_game: u64) -> Self {
        Self { first_game, ..self }
    }

    /// Whether entry `i` sits at seat `(i + K - 1) mod seats` in game `K`, and not always at `i`.
    pub fn rotate(self, rotate: bool) -> Self {
        Self { rotate, ..self }
    }

    /// How many threads to use: 0 for one on each core.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Once `flag` is set, the run stops and reports the games that were finished.
    pub fn interrupted_by(self, flag: Arc<AtomicBool>) -> Self {
        Self { interrupt: flag, ..self }
    }

    /// Calls `progress`, from any thread, with the number of games that have just been finished.
    pub fn on_progress(self, progress: impl Fn(u64) + Sync + 'a) -> Self {
        Self { progress: Box::new(progress), ..self }
    }

    /// The entry that sits at `seat` in a game.
    #[inline]
    pub fn entry_at(&self, seat: Seat, game_number: u64) -> usize {
        (seat.index() + G::SEATS - self.shift(game_number)) % G::SEATS
    }

    #[inline]
    fn shift(&self, game_number: u64) -> usize {
        let seats = G::SEATS as u64;
        if self.rotate { ((game_number % seats + seats - 1) % seats) as usize } else { 0 }
    }

    /// Plays the games.
    pub fn run(&self) -> Result<Report, SimError<G>> {
        self.run_counting(()).map(|(report, ())| report)
    }

    /// Plays the games, and also fills in a [`Statistic`], which must be empty.
    pub fn run_counting<S: Statistic<G>>(&self, mut counts: S) -> Result<(Report, S), SimError<G>> {
        if self.entries.len() != G::SEATS {
            return Err(SimError::EntryCount(self.entries.len()));
        }
        self.first_game.checked_add(self.games.saturating_sub(1)).ok_or(SimError::PastLastGame)?;
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads).build();
        let pool = pool.map_err(|error| SimError::Threads(error.to_string()))?;
        let schedule = Schedule::new(self.games);
        let mut shares = pool.broadcast(|_| self.work(&schedule, counts.clone()));

        shares.sort_by_key(|share| share.as_ref().err().map(|(game_number, _)| *game_number));
        let mut report = Report::new(self.seed, G::SEATS);
        for share in shares {
            let share =
                share.map_err(|(game_number, error)| SimError::Game { game_number, error })?;
            report.merge(&share.0);
            counts.merge(share.1);
        }
        Ok((report, counts))
    }

    /// One thread's share of the games.
    fn work<S: Statistic<G>>(
        &self,
        schedule: &Schedule,
        mut counts: S,
    ) -> Result<(Report, S), (u64, PlayError<G>)> {
        let mut report = Report::new(self.seed, G::SEATS);
        let mut deciders: Vec<_> = self.entries.iter().map(|make| make()).collect();
        let mut table = Table::new(self.game.clone(), self.seed);
        let mut shifted = 0;
        for batch in schedule.batches() {
            for game in batch.clone() {
                if self.interrupt.load(Relaxed) || !schedule.includes(game) {
                    return Ok((report, counts));
                }
                let game_number = self.first_game + game;
                let shift = self.shift(game_number);
                if shift != shifted {
                    deciders.rotate_right((shift + G::SEATS - shifted) % G::SEATS);
                    shifted = shift;
                }
                table.restart(&self.game, game_number);
                let mut decisions = 0;
                let played = table.play_watched(&mut deciders, |played| {
                    decisions += u64::from(matches!(played, Move::Seat(..)));
                    counts.moved(played);
                });
                let outcome = match played {
                    Ok(outcome) => outcome,
                    Err(_) if self.interrupt.load(Relaxed) => return Ok((report, counts)),
                    Err(error) => {
                        schedule.end_at(game);
                        return Err((game_number, error));
                    }
                };
                let winner =
                    outcome.winner.map(|seat| (seat.index(), self.entry_at(seat, game_number)));
                report.count(
                    Longest { game_number, rounds: table.game().rounds() },
                    decisions,
                    winner,
                );
                counts.ended(table.game(), outcome);
            }
            (self.progress)(batch.end - batch.start);
        }
        Ok((report, counts))
    }
}

//! Running a simulation on several threads.

use super::ledger::{Batch, Counts, Failure, Ledger, Partial};
use super::{Sim, schedule::Schedule};
use crate::outside::error::BotError;
use crate::report::{Longest, Report, Statistic};
use rayon::{ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::{num::NonZero, ops::Range, thread};
use tabletop::{Audience, Decider, Game, Move, PlayError, Seat, Stop, Table, Watcher};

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
    Threads(#[from] ThreadPoolBuildError),
}

/// As many threads as are `wanted`, or one for each core if that is 0, but no more than `most`.
pub fn thread_pool(wanted: usize, most: usize) -> Result<ThreadPool, ThreadPoolBuildError> {
    let count =
        NonZero::new(wanted).or(thread::available_parallelism().ok()).map_or(1, NonZero::get);
    ThreadPoolBuilder::new().num_threads(count.min(most).max(1)).build()
}

impl<G: Game> Sim<'_, G> {
    /// Plays the games, unless one fails. The [crate's front page](crate) has an example.
    pub fn run(&self) -> Result<Report, SimError<G>> {
        let Partial { report, failure, .. } = self.run_to_failure(())?;
        failure.map_or(Ok(report), |Failure { game_number, error }| {
            Err(SimError::Game { game_number, error })
        })
    }

    /// Plays the games, and also fills in a [`Statistic`], which must be empty. A game that fails
    /// loses no results: they are those of the games before it, however many threads there are.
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
    /// let ran = sim.games(100).run_to_failure(ShortGames(0))?;
    /// assert_eq!(ran.counts.0, ran.report.games_by_rounds[..5].iter().sum::<u64>());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn run_to_failure<S: Statistic<G>>(
        &self,
        statistic: S,
    ) -> Result<Partial<G, S>, SimError<G>> {
        if self.entries.len() != G::SEATS {
            return Err(SimError::EntryCount(self.entries.len()));
        }
        self.first_game.checked_add(self.games.saturating_sub(1)).ok_or(SimError::PastLastGame)?;
        let empty = Counts { report: Report::new(self.seed, G::SEATS), statistic };
        let (schedule, ledger) = (Schedule::new(self.games), Ledger::new(self.first_game));
        let threads = thread_pool(self.threads, self.games.try_into().unwrap_or(usize::MAX))?;
        threads.broadcast(|_| Worker::new(self, &schedule, &empty).work(&ledger));
        Ok(ledger.total(empty))
    }

    fn is_interrupted(&self) -> bool {
        self.interrupt.load(Relaxed)
    }
}

/// Follows one game for a worker.
struct GameWatcher<'a, S> {
    decisions: u64,
    statistic: &'a mut S,
    interrupt: &'a AtomicBool,
}

impl<G: Game, S: Statistic<G>> Watcher<G> for GameWatcher<'_, S> {
    #[inline(always)]
    fn event(&mut self, audience: Audience, event: &G::Event) {
        self.statistic.event(audience, event);
    }

    #[inline(always)]
    fn moved(&mut self, played: &Move<G>, game: &G) {
        self.decisions += u64::from(matches!(played, Move::Seat(..)));
        self.statistic.moved(played, game);
    }

    #[inline(always)]
    fn wants_to_stop(&self) -> bool {
        self.interrupt.load(Relaxed)
    }
}

/// One thread's share of a simulation. Games are counted from 0 here, as in the [`Schedule`].
struct Worker<'w, 'a, G: Game, S> {
    sim: &'w Sim<'a, G>,
    schedule: &'w Schedule,
    empty: &'w Counts<S>,
    /// By seat, as in the latest game.
    deciders: Vec<Box<dyn Decider<G> + 'a>>,
    shift: usize,
    /// The number of the latest game that was begun.
    game_number: u64,
    /// The latest game that was played to its end.
    finished: Option<u64>,
}

impl<'w, 'a, G: Game, S: Statistic<G>> Worker<'w, 'a, G, S> {
    fn new(sim: &'w Sim<'a, G>, schedule: &'w Schedule, empty: &'w Counts<S>) -> Self {
        Self {
            sim,
            schedule,
            empty,
            deciders: sim.entries.iter().map(|make| make()).collect(),
            shift: 0,
            game_number: sim.first_game,
            finished: None,
        }
    }

    /// Plays batches until there are none left or a game fails, and then closes the deciders.
    fn work(mut self, ledger: &Ledger<G, S>) {
        // A batch that a failure cuts short is played again. Deciders that listen may be outside
        // programs, so they get one game at a time and never play one twice.
        let largest = if self.deciders.iter().any(Decider::listens) { 1 } else { u64::MAX };
        // The latest batch is held back, since a decider can still fail over its last game.
        let mut held = None;
        let mut failures = Vec::new();
        for games in self.schedule.batches(largest) {
            let (batch, error) = self.play(games.clone());
            let (whole, count) = (batch.games == games, batch.games.end - batch.games.start);
            // A statistic that has seen half of an interrupted game is of no use.
            if error.is_some() && self.sim.is_interrupted() {
                break;
            }
            if count > 0 {
                (self.sim.progress)(count);
                held.replace(batch).into_iter().for_each(|earlier| ledger.add(earlier));
            }
            failures.extend(error.map(|error| self.blame(error)));
            if !whole {
                break;
            }
        }

        let has_played = self.finished.is_some() || !failures.is_empty();
        for seat in Seat::all(G::SEATS) {
            let closed = self.deciders[seat].close();
            if let Some(stop) = closed.err().filter(|_| has_played && !self.sim.is_interrupted()) {
                failures.push(self.blame(PlayError::Stopped { seat, stop }));
            }
        }
        if let Some(failure) = failures.into_iter().min_by_key(|failure| failure.game_number) {
            held = held.and_then(|batch| self.games_before(&failure, batch));
            ledger.fail(failure);
        }
        held.into_iter().for_each(|batch| ledger.add(batch));
    }

    /// Plays `games` until one fails or is called off. The batch has those that were finished.
    fn play(&mut self, games: Range<u64>) -> (Batch<S>, Option<PlayError<G>>) {
        // A table on the stack plays in fewer instructions than one that is kept in `self`.
        let mut table = Table::new(self.sim.game.clone(), self.sim.seed);
        let mut counts = self.empty.clone();
        let (mut next, mut error) = (games.start, None);
        while next < games.end && self.schedule.includes(next) && !self.sim.is_interrupted() {
            self.game_number = self.sim.first_game + next;
            if let Err(failed) = self.play_game(&mut table, &mut counts) {
                error = Some(failed);
                break;
            }
            next += 1;
        }
        let games = games.start..next;
        self.finished = games.clone().next_back().or(self.finished);
        (Batch { games, counts }, error)
    }

    #[inline(always)]
    fn play_game(
        &mut self,
        table: &mut Table<G>,
        counts: &mut Counts<S>,
    ) -> Result<(), PlayError<G>> {
        let game_number = self.game_number;
        let shift = self.sim.shift(game_number);
        if shift != self.shift {
            self.deciders.rotate_right((shift + G::SEATS - self.shift) % G::SEATS);
            self.shift = shift;
        }
        table.restart(&self.sim.game, game_number);
        counts.statistic.began(game_number);
        let mut watcher = GameWatcher {
            decisions: 0,
            statistic: &mut counts.statistic,
            interrupt: &self.sim.interrupt,
        };
        let outcome = table.play_watched(&mut self.deciders[..G::SEATS], &mut watcher)?;
        // The run drops any game that fails after an interruption, so the seat does not matter.
        let outcome = outcome.ok_or(PlayError::Stopped { seat: Seat::new(0), stop: Stop::Quit })?;
        let winner = outcome.winner.map(|seat| (seat, self.sim.entry_at(seat, game_number)));
        let rounds = table.game().rounds();
        counts.report.count(Longest { game_number, rounds }, watcher.decisions, winner);
        counts.statistic.ended(table.game(), outcome);
        Ok(())
    }

    /// Finds the game that `error` belongs to, and calls off that game and the later ones.
    fn blame(&self, mut error: PlayError<G>) -> Failure<G> {
        let mut game_number = self.game_number;
        if let (PlayError::Stopped { seat, stop }, Some(finished)) = (&mut error, self.finished)
            && matches!(BotError::of(stop), Some(BotError::AfterGame(_)))
        {
            let entry = self.sim.entry_at(*seat, game_number);
            game_number = self.sim.first_game + finished;
            *seat = Seat::new(((entry + self.sim.shift(game_number)) % G::SEATS) as u8);
        }
        self.schedule.end_at(game_number - self.sim.first_game);
        Failure { game_number, error }
    }

    /// The part of `batch` that came before `failure`. A statistic cannot forget the failed game's
    /// moves, so if it may have seen them, new deciders play the earlier games again.
    fn games_before(&self, failure: &Failure<G>, batch: Batch<S>) -> Option<Batch<S>> {
        let failed = failure.game_number - self.sim.first_game;
        if failed <= batch.games.start {
            return None;
        }
        if failed > batch.games.end || self.deciders.iter().any(Decider::listens) {
            return Some(batch);
        }
        let mut worker = Self::new(self.sim, self.schedule, self.empty);
        let (again, _) = worker.play(batch.games.start..failed);
        worker.deciders.iter_mut().for_each(|decider| _ = decider.close());
        // Deciders that do not repeat themselves leave only the first count to go by.
        Some(if again.games.end == failed { again } else { batch })
    }
}

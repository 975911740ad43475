//! One thread's share of a simulation.

use super::ledger::{Batch, Failure, Ledger, Tally};
use super::{plan::Plan, schedule::Schedule};
use crate::outside::BotError;
use crate::report::{Longest, Statistic};
use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;
use tabletop::{Decider, Game, Move, PlayError, Seat, Stop, Table};

/// Games are counted from 0 here, as in the [`Schedule`].
pub(super) struct Worker<'w, 'a, G: Game, S> {
    plan: &'w Plan<'a, G>,
    schedule: &'w Schedule,
    empty: &'w Tally<S>,
    /// By seat, as in the latest game.
    deciders: Vec<Box<dyn Decider<G> + 'a>>,
    shift: usize,
    /// The number of the latest game that was begun.
    game_number: u64,
    /// The latest game that was played to its end.
    finished: Option<u64>,
}

impl<'w, 'a, G: Game, S: Statistic<G>> Worker<'w, 'a, G, S> {
    pub(super) fn new(plan: &'w Plan<'a, G>, schedule: &'w Schedule, empty: &'w Tally<S>) -> Self {
        Self {
            plan,
            schedule,
            empty,
            deciders: plan.entries.iter().map(|make| make()).collect(),
            shift: 0,
            game_number: plan.first_game,
            finished: None,
        }
    }

    /// Plays batches until there are none left or a game fails, and then closes the deciders.
    pub(super) fn work(mut self, ledger: &Ledger<G, S>) {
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
            if error.is_some() && self.plan.is_interrupted() {
                break;
            }
            if count > 0 {
                (self.plan.progress)(count);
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
            if let Some(stop) = closed.err().filter(|_| has_played && !self.plan.is_interrupted()) {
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
        let mut table = Table::new(self.plan.game.clone(), self.plan.seed);
        let mut tally = self.empty.clone();
        let (mut next, mut error) = (games.start, None);
        while next < games.end && self.schedule.includes(next) && !self.plan.is_interrupted() {
            self.game_number = self.plan.first_game + next;
            if let Err(failed) = self.play_game(&mut table, &mut tally) {
                error = Some(failed);
                break;
            }
            next += 1;
        }
        let games = games.start..next;
        self.finished = games.clone().next_back().or(self.finished);
        (Batch { games, tally }, error)
    }

    #[inline(always)]
    fn play_game(
        &mut self,
        table: &mut Table<G>,
        tally: &mut Tally<S>,
    ) -> Result<(), PlayError<G>> {
        let game_number = self.game_number;
        let shift = self.plan.shift(game_number);
        if shift != self.shift {
            self.deciders.rotate_right((shift + G::SEATS - self.shift) % G::SEATS);
            self.shift = shift;
        }
        table.restart(&self.plan.game, game_number);
        tally.counts.began(game_number);
        let (mut decisions, interrupt) = (0, &*self.plan.interrupt);
        let outcome = table.play_until(&mut self.deciders[..G::SEATS], |played| {
            decisions += u64::from(matches!(played, Move::Seat(..)));
            tally.counts.moved(played);
            interrupt.load(Relaxed)
        })?;
        // The run drops any game that fails after an interruption, so the seat does not matter.
        let outcome = outcome.ok_or(PlayError::Stopped { seat: Seat::new(0), stop: Stop::Quit })?;
        let winner = outcome.winner.map(|seat| (seat, self.plan.entry_at(seat, game_number)));
        let rounds = table.game().rounds();
        tally.report.count(Longest { game_number, rounds }, decisions, winner);
        tally.counts.ended(table.game(), outcome);
        Ok(())
    }

    /// Finds the game that `error` belongs to, and calls off that game and the later ones.
    fn blame(&self, mut error: PlayError<G>) -> Failure<G> {
        let mut game_number = self.game_number;
        if let (PlayError::Stopped { seat, stop }, Some(finished)) = (&mut error, self.finished)
            && matches!(BotError::of(stop), Some(BotError::AfterGame(_)))
        {
            let entry = self.plan.entry_at(*seat, game_number);
            game_number = self.plan.first_game + finished;
            *seat = self.plan.seat_of(entry, game_number);
        }
        self.schedule.end_at(game_number - self.plan.first_game);
        Failure { game_number, error }
    }

    /// The part of `batch` that came before `failure`. A statistic cannot forget the failed game's
    /// moves, so if it may have seen them, new deciders play the earlier games again.
    fn games_before(&self, failure: &Failure<G>, batch: Batch<S>) -> Option<Batch<S>> {
        let failed = failure.game_number - self.plan.first_game;
        if failed <= batch.games.start {
            return None;
        }
        if failed > batch.games.end || self.deciders.iter().any(Decider::listens) {
            return Some(batch);
        }
        let mut worker = Self::new(self.plan, self.schedule, self.empty);
        let (again, _) = worker.play(batch.games.start..failed);
        worker.deciders.iter_mut().for_each(|decider| _ = decider.close());
        // Deciders that do not repeat themselves leave only the first count to go by.
        Some(if again.games.end == failed { again } else { batch })
    }
}

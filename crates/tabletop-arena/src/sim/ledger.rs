//! Gathers the threads' results so that those after a failed game can be left out.

use crate::report::{Report, Statistic};
use std::ops::Range;
use std::sync::{Mutex, PoisonError};
use tabletop::{Game, PlayError};

/// The results of a simulation, as far as it got.
#[derive(Debug)]
pub struct Partial<G: Game, S> {
    /// The totals of the games before the failure, or of all that were finished.
    pub report: Report,
    /// The [`Statistic`] of the same games.
    pub counts: S,
    /// The first game that failed, if one did.
    pub failure: Option<Failure<G>>,
}

/// A game in which a player failed.
#[derive(Debug)]
pub struct Failure<G: Game> {
    pub game_number: u64,
    /// What went wrong.
    pub error: PlayError<G>,
}

/// What has been counted of some games.
#[derive(Clone)]
pub(super) struct Counts<S> {
    pub(super) report: Report,
    pub(super) statistic: S,
}

/// Consecutive games, counted from 0, that are all finished.
pub(super) struct Batch<S> {
    pub(super) games: Range<u64>,
    pub(super) counts: Counts<S>,
}

pub(super) struct Ledger<G: Game, S> {
    first_game: u64,
    /// In order. Neighbours are joined, so there are only about as many as there are threads.
    batches: Mutex<Vec<Batch<S>>>,
    failure: Mutex<Option<Failure<G>>>,
}

impl<G: Game, S: Statistic<G>> Ledger<G, S> {
    pub(super) fn new(first_game: u64) -> Self {
        Self { first_game, batches: Mutex::default(), failure: Mutex::default() }
    }

    /// Takes games that can no longer turn out to have failed.
    pub(super) fn add(&self, batch: Batch<S>) {
        let mut batches = self.batches.lock().unwrap_or_else(PoisonError::into_inner);
        let at = batches.partition_point(|earlier| earlier.games.start < batch.games.start);
        batches.insert(at, batch);
        for later in [at + 1, at] {
            if (1..batches.len()).contains(&later)
                && batches[later - 1].games.end == batches[later].games.start
            {
                let Batch { games, counts } = batches.remove(later);
                batches[later - 1].games.end = games.end;
                Self::merge(&mut batches[later - 1].counts, counts);
            }
        }
    }

    /// Keeps `failure` if its game is the earliest so far.
    pub(super) fn fail(&self, failure: Failure<G>) {
        let mut first = self.failure.lock().unwrap_or_else(PoisonError::into_inner);
        if first.as_ref().is_none_or(|first| failure.game_number < first.game_number) {
            *first = Some(failure);
        }
    }

    /// Adds the games before the first failure to `sum`.
    pub(super) fn total(self, mut sum: Counts<S>) -> Partial<G, S> {
        let failure = self.failure.into_inner().unwrap_or_else(PoisonError::into_inner);
        let end = failure.as_ref().map_or(u64::MAX, |failed| failed.game_number - self.first_game);
        for batch in self.batches.into_inner().unwrap_or_else(PoisonError::into_inner) {
            if batch.games.end <= end {
                Self::merge(&mut sum, batch.counts);
            }
        }
        Partial { report: sum.report, counts: sum.statistic, failure }
    }

    fn merge(sum: &mut Counts<S>, more: Counts<S>) {
        sum.report.merge(&more.report);
        sum.statistic.merge(more.statistic);
    }
}

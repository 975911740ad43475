//! One program's games against `random`, in its entry's trial.

use crate::failure::{Failure, FaultKind};
use crate::play::{Played, play_alone};
use crate::{competitor::Competitor, deals, entry::Entry, entry_folder::EntryFolder};
use crate::{league::League, program::Program};
use std::time::Duration;
use tabletop::{Game, record::Recordable};
use tabletop_text::Narrator;

/// The program has each seat in turn, and is likely to be asked for every kind of move.
const GAMES: u64 = 8;

/// A program with this many is not let into the league.
const MOST_STRIKES: u32 = 3;

/// The time that a [spare](Place::Spare) program has to start.
const BRIEFLY: Duration = Duration::from_secs(5);

/// Where a program stands among those of its hand-in.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Place {
    Only,
    OneOfSeveral,
    /// An earlier one plays. This gets one game, only so that it can be named beside that.
    Spare,
}

pub(crate) struct Attempt<G: Game> {
    pub(crate) program: Program,
    pub(crate) games: Vec<Played<G>>,
    /// Its first.
    pub(crate) failure: Option<Failure>,
    pub(crate) has_moved: bool,
    strikes: u32,
}

impl<G: Recordable> Attempt<G> {
    /// `None` if the league is stopping.
    pub(crate) fn new<N: Narrator<Game = G>>(
        league: &League<N>,
        seed: u64,
        entry: &Entry,
        (program, place): (Program, Place),
        folder: Option<&EntryFolder>,
    ) -> Option<Self> {
        let mut limits = league.machine.limits.clone();
        let mut games = GAMES;
        if place == Place::Spare {
            (limits.start, games) = (limits.start.min(BRIEFLY), 1);
        }
        let folder = folder.filter(|_| place == Place::Only);
        let mut player = Competitor::outside(&program, &league.machine, limits, folder);
        let failure = program.failure.clone();
        let strikes = if failure.is_some() { MOST_STRIKES } else { 0 };
        let mut attempt = Self { program, games: Vec::new(), failure, has_moved: false, strikes };
        for game in 0..games {
            if attempt.plays() {
                let deal = (seed, deals::in_trial(game));
                attempt.count(play_alone(league, deal, (entry, &mut player), "random")?, place);
            }
        }
        if let Some(exit) = player.exit_between_games() {
            let (kind, words) = (FaultKind::Mistake, player.last_words());
            attempt.failure.get_or_insert(Failure { kind, cause: exit.into(), words });
        }
        // Its games may be over before the watch has looked, but it looks as the program ends.
        let cell = player.cell().cloned()?;
        drop(player);
        if let Some(excess) = cell.take_excess() {
            attempt.failure = Some(Failure::new(FaultKind::Limit, excess));
            attempt.strikes = MOST_STRIKES;
        }
        Some(attempt)
    }

    fn count(&mut self, played: Played<G>, place: Place) {
        self.has_moved |= played.forfeits.iter().all(|forfeit| played.had_moved(forfeit));
        for forfeit in &played.forfeits {
            self.strikes += match forfeit.failure.kind {
                _ if place == Place::Spare => MOST_STRIKES,
                // A timeout is slow, and a hand-in may have many programs that never answer.
                FaultKind::Timeout if place == Place::Only || self.has_moved => 2,
                FaultKind::Timeout | FaultKind::Limit => MOST_STRIKES,
                _ => 1,
            };
            self.failure.get_or_insert_with(|| forfeit.failure.clone());
        }
        self.games.push(played);
    }

    pub(crate) fn plays(&self) -> bool {
        self.strikes < MOST_STRIKES
    }

    pub(crate) fn failed_by(&self, kind: FaultKind) -> bool {
        self.failure.as_ref().is_some_and(|failure| failure.kind == kind)
    }

    /// It is higher for one that came nearer to playing. A jar is most often a library, and so says
    /// least about what is wrong.
    pub(crate) fn promise(&self) -> [bool; 3] {
        [self.plays(), self.has_moved, !self.program.name.ends_with(".jar")]
    }
}

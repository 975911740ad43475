//! The games so far, and who has been withdrawn because of them.

use crate::entry::Entry;
use crate::games_file::GameLine;
use crate::schedule::Schedule;
use crate::trial::Trial;
use std::collections::BTreeMap;

/// An entry is withdrawn after this many timeouts, which bounds the time that it can waste.
const MOST_TIMEOUTS: u64 = 10;
/// It is also withdrawn once it has forfeited a tenth of its planned games, and at least this many.
const MOST_FORFEITS: u64 = 20;
const CAUSES_KEPT: usize = 5;

/// A game, with entries as their numbers.
#[derive(Clone, Debug)]
pub(crate) struct RankedGame {
    pub(crate) players: Vec<usize>,
    pub(crate) winner: Option<usize>,
    pub(crate) forfeited: Vec<usize>,
    pub(crate) decisions: u64,
}

/// What one entry has done in all its games, whether they are rated or not.
#[derive(Clone, Debug, Default)]
pub(crate) struct Conduct {
    pub(crate) games: u64,
    pub(crate) wins: u64,
    pub(crate) forfeits: u64,
    timeouts: u64,
    /// How many moves were timed, and their microseconds.
    pub(crate) timed: [u64; 2],
    /// Its first few different faults, after any for which it was withdrawn.
    pub(crate) causes: Vec<String>,
    pub(crate) withdrawn: bool,
}

pub(crate) struct Results<'a> {
    entries: &'a [Entry],
    schedule: &'a Schedule,
    most_forfeits: u64,
    /// By deal and rotation.
    pub(crate) games: BTreeMap<(u64, usize), RankedGame>,
    /// By entry.
    pub(crate) conduct: Vec<Conduct>,
}

impl<'a> Results<'a> {
    pub(crate) fn new(
        entries: &'a [Entry],
        trials: &[Trial],
        schedule: &'a Schedule,
        games_each: u32,
    ) -> Self {
        let conduct = |entry: &Entry| {
            let trial = trials.iter().find(|trial| trial.name == entry.name());
            let mut conduct = Conduct::default();
            let fault = trial.and_then(|trial| trial.fault.as_ref());
            let when = if trial.is_some_and(|trial| trial.games > 0) {
                " (in its trial games)"
            } else {
                ""
            };
            conduct.causes.extend(fault.map(|fault| format!("{fault}{when}")));
            if let Some(trial) = trial.filter(|trial| trial.withdrawn) {
                (conduct.games, conduct.forfeits, conduct.withdrawn) =
                    (trial.games, trial.forfeits, true);
            }
            conduct
        };
        let most_forfeits = MOST_FORFEITS.max((games_each / 10).into());
        let conduct = entries.iter().map(conduct).collect();
        Self { entries, schedule, most_forfeits, games: BTreeMap::new(), conduct }
    }

    /// The entries of one game, by seat.
    pub(crate) fn seating(schedule: &Schedule, (deal, rotation): (u64, usize)) -> Vec<usize> {
        let mut players = schedule.group(deal);
        let turns = rotation % players.len();
        players.rotate_right(turns);
        players
    }

    /// Whether a game is still to be played.
    pub(crate) fn is_due(&self, game: (u64, usize), players: &[usize]) -> bool {
        !self.games.contains_key(&game) && !self.has_withdrawn(players)
    }

    pub(crate) fn has_withdrawn(&self, players: &[usize]) -> bool {
        players.iter().any(|&entry| self.conduct[entry].withdrawn)
    }

    /// Counts a game, or says why it cannot be one of this league's.
    pub(crate) fn add(&mut self, line: GameLine) -> Result<(), String> {
        // An earlier run may have been asked for more games than this one.
        if line.deal > self.schedule.deals() {
            return Ok(());
        }
        let game = (line.deal, line.rotation);
        let players = if line.deal == 0 { Vec::new() } else { Self::seating(self.schedule, game) };
        let mut seats =
            line.forfeits.iter().map(|fault| fault.seat).chain(line.winner).chain([line.rotation]);
        if !players.iter().map(|&entry| self.entries[entry].name()).eq(&line.seats)
            || seats.any(|seat| seat >= players.len())
        {
            return Err("it is not a game of this league's schedule".into());
        } else if self.games.contains_key(&game) {
            return Err("an earlier line has the same game".into());
        }

        for (seat, (&entry, timed)) in players.iter().zip(line.timed).enumerate() {
            let conduct = &mut self.conduct[entry];
            conduct.games += 1;
            conduct.wins += u64::from(line.winner == Some(seat));
            conduct.timed = [0, 1].map(|at| conduct.timed[at].saturating_add(timed[at]));
        }
        let forfeited = line.forfeits.iter().map(|fault| players[fault.seat]).collect();
        for fault in line.forfeits {
            let conduct = &mut self.conduct[players[fault.seat]];
            conduct.forfeits += 1;
            conduct.timeouts += u64::from(fault.timed_out);
            let is_too_many =
                conduct.forfeits >= self.most_forfeits || conduct.timeouts >= MOST_TIMEOUTS;
            if is_too_many && !conduct.withdrawn {
                conduct.withdrawn = true;
                conduct.causes.retain(|cause| *cause != fault.cause);
                let (forfeits, games) = (conduct.forfeits, conduct.games);
                conduct.causes.insert(
                    0,
                    format!("{} (it forfeited {forfeits} of its first {games} games)", fault.cause),
                );
            } else if !conduct.withdrawn
                && conduct.causes.len() < CAUSES_KEPT
                && !conduct.causes.contains(&fault.cause)
            {
                conduct.causes.push(fault.cause);
            }
        }
        let winner = line.winner.map(|seat| players[seat]);
        self.games
            .insert(game, RankedGame { players, winner, forfeited, decisions: line.decisions });
        Ok(())
    }
}

//! The class's games so far, and who has been withdrawn because of them.

use crate::games_file::{Fault, GameLine};
use crate::{description::Field, entrant::Entrant, schedule::Schedule};
use std::collections::BTreeMap;

/// An entry is withdrawn after this many timeouts, which bounds the time that it can waste.
const MOST_TIMEOUTS: u64 = 10;
/// It is also withdrawn once it has forfeited a tenth of its planned games, and at least this many.
const MOST_FORFEITS: u64 = 20;
const CAUSES_KEPT: usize = 5;

/// A game, with entries as their numbers.
#[derive(Clone, Debug)]
pub(crate) struct RankedGame {
    pub(crate) deal: u64,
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

/// A fixture, and how many seats everyone has moved on since its first game.
pub(crate) type GameKey = (u64, usize);

pub(crate) struct Results {
    pub(crate) schedule: Schedule,
    names: Vec<String>,
    deals_per_fixture: u64,
    most_forfeits: u64,
    pub(crate) games: BTreeMap<GameKey, RankedGame>,
    /// By entry.
    pub(crate) conduct: Vec<Conduct>,
}

impl Results {
    /// For a `field` whose entries each play about so many `games`, at a table with so many `seats`.
    pub(crate) fn new(
        entrants: &[Entrant],
        field: &Field,
        seats: usize,
        games: u32,
        seed: u64,
    ) -> Self {
        let names = Vec::from_iter(entrants.iter().map(|entrant| entrant.entry.name.clone()));
        let playing =
            field.names.iter().filter_map(|name| names.iter().position(|own| own == name));
        Self {
            schedule: Schedule::new(playing.collect(), seats, games, seed),
            names,
            deals_per_fixture: if field.shares_deals { 1 } else { seats as u64 },
            most_forfeits: MOST_FORFEITS.max((games / 10).into()),
            games: BTreeMap::new(),
            conduct: entrants.iter().map(Conduct::after_trial).collect(),
        }
    }

    /// The game number that gives a game its deal and dice.
    pub(crate) fn deal(&self, (fixture, rotation): GameKey) -> u64 {
        1 + (fixture - 1) * self.deals_per_fixture + rotation as u64 % self.deals_per_fixture
    }

    /// The entries of one game, by seat.
    pub(crate) fn seating(&self, (fixture, rotation): GameKey) -> Vec<usize> {
        let mut players = self.schedule.group(fixture);
        let turns = rotation % players.len();
        players.rotate_right(turns);
        players
    }

    /// Whether a game is still to be played.
    pub(crate) fn is_due(&self, game: GameKey) -> bool {
        !self.games.contains_key(&game) && !self.has_withdrawn(&self.seating(game))
    }

    pub(crate) fn has_withdrawn(&self, players: &[usize]) -> bool {
        players.iter().any(|&entry| self.conduct[entry].withdrawn)
    }

    /// Counts a game, or says why it cannot be one of this league's.
    pub(crate) fn add(&mut self, line: GameLine) -> Result<(), String> {
        let game = (line.deal.div_ceil(self.deals_per_fixture), line.rotation);
        // An earlier run may have been asked for more games than this one.
        if game.0 > self.schedule.fixtures() {
            return Ok(());
        }
        let players = if line.deal == 0 { Vec::new() } else { self.seating(game) };
        let mut seats =
            line.forfeits.iter().map(|fault| fault.seat).chain(line.winner).chain([line.rotation]);
        if !players.iter().map(|&entry| &self.names[entry]).eq(&line.seats)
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
            self.conduct[players[fault.seat]].add_forfeit(fault, self.most_forfeits);
        }
        let (deal, winner) = (line.deal, line.winner.map(|seat| players[seat]));
        self.games.insert(
            game,
            RankedGame { deal, players, winner, forfeited, decisions: line.decisions },
        );
        Ok(())
    }
}

impl Conduct {
    fn after_trial(entrant: &Entrant) -> Self {
        let Some(trial) = &entrant.trial else { return Self::default() };
        let when = if trial.games > 0 { " (in its trial games)" } else { "" };
        let causes = trial.fault.iter().map(|fault| format!("{fault}{when}")).collect();
        let (games, forfeits) =
            if trial.withdrawn { (trial.games, trial.forfeits) } else { (0, 0) };
        Self { games, forfeits, causes, withdrawn: trial.withdrawn, ..Self::default() }
    }

    fn add_forfeit(&mut self, Fault { cause, timed_out, .. }: Fault, most_forfeits: u64) {
        self.forfeits += 1;
        self.timeouts += u64::from(timed_out);
        if self.withdrawn {
            return;
        }
        let (forfeits, games) = (self.forfeits, self.games);
        self.withdrawn = forfeits >= most_forfeits || self.timeouts >= MOST_TIMEOUTS;
        if self.withdrawn {
            self.causes.retain(|other| *other != cause);
            let count = format!("it forfeited {forfeits} of its first {games} games");
            self.causes.insert(0, format!("{cause} ({count})"));
        } else if self.causes.len() < CAUSES_KEPT && !self.causes.contains(&cause) {
            self.causes.push(cause);
        }
    }
}

//! What a simulation counts. Everything is a sum, so the order of the games does not matter.

use serde::Serialize;
use std::{cmp::Reverse, fmt};
use tabletop::{Audience, Game, Move, Outcome, Seat};

/// A simulation's totals. Those of separate ranges of games add up to the whole.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Report {
    pub seed: u64,
    /// The games that were finished.
    pub games: u64,
    /// By entry.
    pub wins: Vec<u64>,
    /// Games with no winner.
    pub draws: u64,
    /// Rounds in all.
    pub rounds: u64,
    /// Players' moves in all, not chance's.
    pub decisions: u64,
    /// By seat, which differs from `wins` when the entries rotate.
    pub wins_by_seat: Vec<u64>,
    /// At each index, the games that lasted that many rounds.
    pub games_by_rounds: Vec<u64>,
    /// The first of the games with the most rounds.
    pub longest: Option<Longest>,
}

/// Which game was the longest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Longest {
    pub game_number: u64,
    /// Its length.
    pub rounds: u32,
}

impl Report {
    pub(crate) fn new(seed: u64, seats: usize) -> Self {
        Self {
            seed,
            games: 0,
            wins: vec![0; seats],
            draws: 0,
            rounds: 0,
            decisions: 0,
            wins_by_seat: vec![0; seats],
            games_by_rounds: Vec::new(),
            longest: None,
        }
    }

    /// `count` as a share of the games.
    pub fn rate(&self, count: u64) -> Rate {
        Rate::new(count, self.games)
    }

    /// The mean length of a game.
    pub fn mean_rounds(&self) -> f64 {
        self.rounds as f64 / self.games.max(1) as f64
    }

    /// Counts a game. `winner` is a seat and the entry that sat there.
    #[inline]
    pub(crate) fn count(&mut self, game: Longest, decisions: u64, winner: Option<(Seat, usize)>) {
        self.games += 1;
        self.rounds += u64::from(game.rounds);
        self.decisions += decisions;
        match winner {
            Some((seat, entry)) => {
                self.wins_by_seat[seat] += 1;
                self.wins[entry] += 1;
            }
            None => self.draws += 1,
        }
        // Games are counted in order, so only a strictly longer one takes over.
        if self.games_by_rounds.len() <= game.rounds as usize {
            self.games_by_rounds.resize(game.rounds as usize + 1, 0);
            self.longest = Some(game);
        }
        self.games_by_rounds[game.rounds as usize] += 1;
    }

    /// Adds the totals of other games between the same entries. The seed stays this report's.
    pub fn merge(&mut self, other: &Self) {
        self.games += other.games;
        self.draws += other.draws;
        self.rounds += other.rounds;
        self.decisions += other.decisions;
        add_counts(&mut self.wins, &other.wins);
        add_counts(&mut self.wins_by_seat, &other.wins_by_seat);
        add_counts(&mut self.games_by_rounds, &other.games_by_rounds);
        let both = self.longest.into_iter().chain(other.longest);
        self.longest = both.max_by_key(|game| (game.rounds, Reverse(game.game_number)));
    }
}

fn add_counts(sums: &mut Vec<u64>, counts: &[u64]) {
    sums.resize(sums.len().max(counts.len()), 0);
    sums.iter_mut().zip(counts).for_each(|(sum, count)| *sum += count);
}

/// More to count in a simulation. Each batch of games gets a clone of an empty one, and the clones
/// are merged, so the result must not depend on how the games were divided.
pub trait Statistic<G: Game>: Clone + Send + Sync {
    /// A game is about to begin.
    fn began(&mut self, _game_number: u64) {}

    /// An event of the move that is being made.
    fn event(&mut self, _audience: Audience, _event: &G::Event) {}

    /// A move was made, and led to `game`.
    fn moved(&mut self, _played: &Move<G>, _game: &G) {}

    /// A game ended.
    fn ended(&mut self, game: &G, outcome: Outcome);

    /// Adds the counts of other games, which all came after this one's.
    fn merge(&mut self, other: Self);
}

/// Counts nothing.
impl<G: Game> Statistic<G> for () {
    fn ended(&mut self, _: &G, _: Outcome) {}

    fn merge(&mut self, (): Self) {}
}

/// Counts both.
impl<G: Game, A: Statistic<G>, B: Statistic<G>> Statistic<G> for (A, B) {
    fn began(&mut self, game_number: u64) {
        self.0.began(game_number);
        self.1.began(game_number);
    }

    fn event(&mut self, audience: Audience, event: &G::Event) {
        self.0.event(audience, event);
        self.1.event(audience, event);
    }

    fn moved(&mut self, played: &Move<G>, game: &G) {
        self.0.moved(played, game);
        self.1.moved(played, game);
    }

    fn ended(&mut self, game: &G, outcome: Outcome) {
        self.0.ended(game, outcome);
        self.1.ended(game, outcome);
    }

    fn merge(&mut self, other: Self) {
        self.0.merge(other.0);
        self.1.merge(other.1);
    }
}

/// How often something happened. It displays as `25.1% (24.3 to 26.0)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rate {
    hits: u64,
    trials: u64,
}

impl Rate {
    /// `hits` out of `trials`.
    pub fn new(hits: u64, trials: u64) -> Self {
        Self { hits: hits.min(trials), trials }
    }

    /// From 0 to 1; 0 when there were no trials.
    pub fn share(self) -> f64 {
        self.hits as f64 / self.trials.max(1) as f64
    }

    /// The 95% Wilson interval, which stays sensible near 0 and 1 and for few trials.
    pub fn interval(self) -> (f64, f64) {
        const Z: f64 = 1.959_963_984_540_054;
        let (share, trials) = (self.share(), self.trials as f64);
        let centre = self.hits as f64 + Z * Z / 2.0;
        let spread = Z * (trials * share * (1.0 - share) + Z * Z / 4.0).sqrt();
        let bound = |at: f64| (at / (trials + Z * Z)).clamp(0.0, 1.0);
        (bound(centre - spread), bound(centre + spread))
    }
}

impl fmt::Display for Rate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (low, high) = self.interval();
        write!(f, "{:.1}% ({:.1} to {:.1})", 100.0 * self.share(), 100.0 * low, 100.0 * high)
    }
}

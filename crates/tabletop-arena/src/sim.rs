//! A simulation's settings.

pub(crate) mod ledger;
pub(crate) mod run;
mod schedule;

use std::sync::{Arc, atomic::AtomicBool};
use tabletop::{Decider, Game, Seat};

/// Makes a player. Each thread calls it once, keeps the decider from game to game, and
/// [closes](Decider::close) it after the last.
type Entry<'a, G> = Box<dyn Fn() -> Box<dyn Decider<G> + 'a> + Sync + 'a>;

/// Many games from one starting position, between the same entries.
///
/// Game `K` is the one that `Table::numbered(game, seed, K)` gives, so results never depend on
/// the number of threads, provided that each decider forgets everything at `start`.
#[must_use]
pub struct Sim<'a, G> {
    pub game: G,
    pub seed: u64,
    /// One for each seat.
    pub entries: Vec<Entry<'a, G>>,
    /// The first game's number.
    pub first_game: u64,
    pub games: u64,
    /// Whether entry `i` sits at seat `(i + K - 1) mod seats` in game `K`, and not always at `i`.
    pub rotate: bool,
    /// The most threads to use: 0 for one on each core.
    pub threads: usize,
    /// Once it is set, the run stops before the next move and reports the games that were finished.
    pub interrupt: Arc<AtomicBool>,
    /// Called from any thread, with the number of games that have just been finished.
    pub progress: &'a (dyn Fn(u64) + Sync),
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
            progress: &|_| (),
        }
    }

    /// Adds a player, of which each thread makes its own.
    pub fn entry<D: Decider<G> + 'a>(mut self, make: impl Fn() -> D + Sync + 'a) -> Self {
        self.entries.push(Box::new(move || Box::new(make())));
        self
    }

    pub fn games(self, games: u64) -> Self {
        Self { games, ..self }
    }

    pub fn rotate(self, rotate: bool) -> Self {
        Self { rotate, ..self }
    }

    /// The entry that sits at `seat` in a game.
    #[inline]
    pub fn entry_at(&self, seat: Seat, game_number: u64) -> usize {
        (seat.index() + G::SEATS - self.shift(game_number)) % G::SEATS
    }

    /// Something of each entry, such as its name, in the order of their seats in a game.
    pub fn by_seat<T: Clone>(&self, by_entry: &[T], game_number: u64) -> Vec<T> {
        Seat::all(G::SEATS).map(|seat| by_entry[self.entry_at(seat, game_number)].clone()).collect()
    }

    /// How many seats every entry has moved on in a game.
    #[inline]
    fn shift(&self, game_number: u64) -> usize {
        if self.rotate { Seat::first_in_rotation(G::SEATS, game_number).index() } else { 0 }
    }
}

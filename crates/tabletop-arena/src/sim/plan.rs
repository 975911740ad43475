//! A simulation's settings, as its threads share them.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use tabletop::{Decider, Game, Seat};

type Entry<'a, G> = Box<dyn Fn() -> Box<dyn Decider<G> + 'a> + Sync + 'a>;

pub(super) struct Plan<'a, G> {
    pub(super) game: G,
    pub(super) seed: u64,
    pub(super) entries: Vec<Entry<'a, G>>,
    pub(super) first_game: u64,
    pub(super) games: u64,
    pub(super) rotate: bool,
    pub(super) threads: usize,
    pub(super) interrupt: Arc<AtomicBool>,
    pub(super) progress: Box<dyn Fn(u64) + Sync + 'a>,
}

impl<G: Game> Plan<'_, G> {
    /// The entry that sits at `seat` in a game.
    #[inline]
    pub(super) fn entry_at(&self, seat: Seat, game_number: u64) -> usize {
        (seat.index() + G::SEATS - self.shift(game_number)) % G::SEATS
    }

    /// The seat of an entry in a game.
    pub(super) fn seat_of(&self, entry: usize, game_number: u64) -> Seat {
        Seat::new(((entry + self.shift(game_number)) % G::SEATS) as u8)
    }

    /// How many seats every entry has moved on in a game.
    #[inline]
    pub(super) fn shift(&self, game_number: u64) -> usize {
        if self.rotate { Seat::first_in_rotation(G::SEATS, game_number).index() } else { 0 }
    }

    pub(super) fn is_interrupted(&self) -> bool {
        self.interrupt.load(Relaxed)
    }
}

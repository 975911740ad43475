//! Random numbers that never change from release to release.

use rand_chacha::{
    ChaCha8Core, ChaCha8Rng,
    rand_core::{Rng, SeedableRng},
};
use std::fmt;

/// One stream of ChaCha8 words. It does not reveal its key, so a player cannot learn the seed.
///
/// Each method is defined in terms of raw 32-bit words, and no release will change its results.
#[derive(Clone, PartialEq, Eq)]
pub struct Random(ChaCha8Rng);

impl Random {
    /// A stream for use without a table. It equals chance's stream in game 1 of `seed`.
    pub fn new(seed: u64) -> Self {
        Self(keyed_core(seed, 1).into())
    }

    /// Resets `streams` to the start of a game. The stream at index `n` is ChaCha8's stream `n`.
    #[inline]
    pub(crate) fn restart(streams: &mut [Self], seed: u64, game_number: u64) {
        // `set_stream` reads the generator, and the processor stalls if it reads one that has only
        // just been copied. So all are copied first, and numbered in a second loop.
        let core = keyed_core(seed, game_number);
        for stream in streams.iter_mut() {
            stream.0 = core.clone().into();
        }
        for (number, stream) in (0..).zip(streams).skip(1) {
            stream.0.set_stream(number);
        }
    }

    /// The next word.
    #[inline]
    pub fn word(&mut self) -> u32 {
        self.0.next_u32()
    }

    /// A number from 0 to `n - 1`, each equally likely; 0 when `n` is 0.
    ///
    /// It is the high half of `word × n`. The word is drawn again while the low half is below
    /// `2^32 mod n`, which removes the bias.
    #[inline]
    pub fn below(&mut self, n: u32) -> u32 {
        let mut product = u64::from(self.word()) * u64::from(n);
        // `2^32 mod n` is below `n`, so this test nearly always spares a slow division.
        if (product as u32) < n {
            product = self.redraw_while_biased(product, n);
        }
        (product >> 32) as u32
    }

    #[cold]
    #[inline(never)]
    fn redraw_while_biased(&mut self, mut product: u64, n: u32) -> u64 {
        while (product as u32) < n.wrapping_neg() % n {
            product = u64::from(self.word()) * u64::from(n);
        }
        product
    }

    /// Shuffles evenly: for `i` from the last index down to 1, swaps `i` with `below(i + 1)`.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for i in (1..items.len()).rev() {
            items.swap(i, self.below(i as u32 + 1) as usize);
        }
    }

    /// The item at `below(items.len())`, or `None` if there are no items.
    pub fn choose<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.below(items.len() as u32) as usize)
    }

    /// The item with the highest score, or `None` if there are no items. Ties are broken evenly:
    /// the `k`th item to equal the best so far, from `k` = 2, takes over if `below(k)` is 0.
    pub fn best<T, S: PartialOrd>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut score: impl FnMut(&T) -> S,
    ) -> Option<T> {
        let mut items = items.into_iter();
        let mut best = items.next()?;
        let (mut top, mut ties) = (score(&best), 1);
        for item in items {
            let score = score(&item);
            if score > top {
                (best, top, ties) = (item, score, 1);
            } else if score == top {
                ties += 1;
                if self.below(ties) == 0 {
                    best = item;
                }
            }
        }
        Some(best)
    }

    /// A new stream seeded by this one's next two words, low word first. A bot that searches
    /// with a fork takes just two words from its seat's stream, however long the search is.
    pub fn fork(&mut self) -> Self {
        let (low, high) = (self.word(), self.word());
        Self::new(u64::from(low) | u64::from(high) << 32)
    }

    pub(crate) fn position(&self) -> u64 {
        self.0.get_word_pos() as u64
    }

    pub(crate) fn seek(&mut self, position: u64) {
        self.0.set_word_pos(position.into());
    }
}

#[inline]
fn keyed_core(seed: u64, game_number: u64) -> ChaCha8Core {
    let mut key = [0; 32];
    key[..8].copy_from_slice(&seed.to_le_bytes());
    key[8..16].copy_from_slice(&game_number.to_le_bytes());
    ChaCha8Core::from_seed(key)
}

impl fmt::Debug for Random {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Random").field("position", &self.position()).finish_non_exhaustive()
    }
}

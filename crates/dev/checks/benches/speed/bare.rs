//! The yardstick: each game with random players and nothing else. There are no views, checks,
//! events or settings, only the same ChaCha8 streams. Each function returns the rounds played.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use tabletop_checks::SAMPLE_HANDS;

// Not wrapped in a type of its own: each extra move of a generator would slow the yardstick.
fn stream(game: u64, number: usize) -> ChaCha8Rng {
    let mut key = [0; 32];
    key[8..16].copy_from_slice(&game.to_le_bytes());
    let mut words = ChaCha8Rng::from_seed(key);
    words.set_stream(number as u64);
    words
}

trait Uniform: Rng {
    fn below(&mut self, n: usize) -> usize {
        ((u64::from(self.next_u32()) * n as u64) >> 32) as usize
    }

    fn shuffled<T, const N: usize>(&mut self, mut items: [T; N]) -> [T; N] {
        for last in (1..N).rev() {
            items.swap(last, self.below(last + 1));
        }
        items
    }

    fn two_below(&mut self, n: usize) -> [usize; 2] {
        let (first, other) = (self.below(n), self.below(n - 1));
        [first, other + usize::from(other >= first)]
    }
}

impl Uniform for ChaCha8Rng {}

pub(crate) fn marble(game: u64) -> u32 {
    let mut streams: [_; 4] = std::array::from_fn(|seat| stream(game, 1 + seat));
    let [mut master, mut gambler, mut seer, _] = stream(game, 0).shuffled([0, 1, 2, 3]);
    let (mut marbles, mut rounds) = ([20_i32; 4], 0);
    loop {
        let mut cards = streams[master].shuffled([-2, -1, 0, 1, 3, 5, 7]);
        let order = streams[gambler].shuffled([0, 1, 2, 3]);
        let (mut open, mut rewards, mut targets) = ([0, 1, 2, 3, 4, 5, 6], [0; 4], [0; 2]);
        for (turn, seat) in order.into_iter().enumerate() {
            let (stream, left) = (&mut streams[seat], 7 - turn);
            if seat == seer {
                let [a, b] = stream.two_below(left);
                cards.swap(open[a], open[b]);
            }
            if seat == gambler {
                targets = stream.two_below(4);
            }
            let at = stream.below(left);
            rewards[seat] = cards[open[at]] * open[at] as i32;
            open[at] = open[left - 1];
        }
        let [a, b] = targets;
        rewards.swap(a, b);
        let exchanged = |seat| {
            if seat == a {
                b
            } else if seat == b {
                a
            } else {
                seat
            }
        };
        [master, gambler, seer] = [master, gambler, seer].map(exchanged);
        marbles = std::array::from_fn(|seat| (marbles[seat] + rewards[seat]).max(0));
        rounds += 1;
        let most = marbles.into_iter().fold(0, i32::max);
        if most >= 100 && marbles.iter().filter(|&&held| held == most).count() == 1 {
            return rounds;
        }
    }
}

pub(crate) fn wgg(game: u64) -> u32 {
    let (mut chance, mut streams) = (stream(game, 0), [stream(game, 1), stream(game, 2)]);
    let deck: [_; 6] = std::array::from_fn(|at| SAMPLE_HANDS[at / 3][at % 3].0.map(|p| p as i32));
    let (mut cards, mut rounds) = (chance.shuffled(deck), 0);
    loop {
        let pillar = streams[rounds as usize % 2].below(4);
        let (player, dealer) = (streams[0].below(3), 3 + streams[1].below(3));
        let won = 10 * (chance.below(6) as i32 - chance.below(6) as i32);
        rounds += 1;
        if won >= cards[dealer][pillar] || -won >= cards[player][pillar] {
            return rounds;
        }
        cards[player][pillar] += won;
        cards[dealer][pillar] -= won;
    }
}

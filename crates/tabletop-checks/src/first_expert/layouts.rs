//! The ways in which a Master might place the cards.
//!
//! A habit gives a weight, called a liking, to each card in each slot. A placement's weight is the
//! product of its seven likings, and its chance is its share of the weight of all placements.

use super::habits::{ByHabit, MOST_HABITS};
use super::weights::{fraction, index_at};
use marble_core::{Card, Random, Rules};
use std::array::from_fn;

/// By slot and card, how often it has been seen there.
pub(super) type Sightings = [[u8; 7]; 7];

/// How common each habit of [`Layouts::new`] is taken to be.
pub(super) const PRIOR: ByHabit = [30., 26., 4., 2., 8., 6., 6., 4., 6., 8.];

/// The habits that put the best card in the top slot, where whoever goes first can take it.
pub(super) const OBVIOUS: [usize; 2] = [1, 4];

/// The likings of every habit.
pub(super) struct Layouts {
    /// By slot, card and habit.
    likings: [[[f32; MOST_HABITS]; 7]; 7],
    /// By set of cards, the sum of the products over all ways to put them in the first slots.
    sums: [[f32; MOST_HABITS]; 128],
}

impl Layouts {
    /// `own` is what this Master has shown in earlier rounds, and `anyone` what all have.
    pub(super) fn new(rules: &Rules, own: &Sightings, anyone: &Sightings) -> Self {
        let listed = rules.multipliers();
        let mut ascending = listed;
        ascending.sort_unstable();
        let likings = |slot: usize, card: usize| {
            let multiplier = listed[card];
            let (best, good) = (multiplier == ascending[6], multiplier >= ascending[4]);
            let strong = |holds: bool| if holds { 150.0 } else { 1.0 };
            let trap = if slot >= 5 && multiplier <= ascending[2] { 6.0 } else { 1.0 };
            let again =
                |seen: &Sightings| [1.0, 9.0, 60.0, 200.0][usize::from(seen[slot][card]).min(3)];
            [
                1.0,
                strong(multiplier == ascending[slot]),
                strong(multiplier == ascending[6 - slot]),
                strong(multiplier == listed[slot]),
                // The best card on top, and the rest anyhow.
                strong(best && slot == 6),
                // Decoys: bad cards on top, and the best below them.
                trap * strong(best && slot == 4),
                trap * if good && (2..=4).contains(&slot) { 8.0 } else { 1.0 },
                strong(best && slot == 5) * if slot == 6 { trap } else { 1.0 },
                again(own),
                again(anyone),
            ]
        };
        let mut likings: [[_; 7]; 7] = from_fn(|slot| from_fn(|card| likings(slot, card)));
        let mut sums = [[0.0; MOST_HABITS]; 128];
        sums[0] = [1.0; MOST_HABITS];
        for set in 1..sums.len() {
            let slot = set.count_ones() as usize - 1;
            for card in (0..7).filter(|card| set >> card & 1 == 1) {
                let (rest, liking) = (sums[set ^ 1 << card], likings[slot][card]);
                sums[set] = from_fn(|habit| sums[set][habit] + rest[habit] * liking[habit]);
            }
        }
        // Each product has exactly one factor from slot 0, so dividing that factor by the total
        // turns every product into a chance.
        likings[0] = likings[0].map(|liking| from_fn(|habit| liking[habit] / sums[127][habit]));
        Self { likings, sums }
    }

    /// The chance of this placement under each habit.
    #[inline(always)]
    pub(super) fn chances(&self, cards: [Card; 7]) -> ByHabit {
        let mut chances = [1.0; MOST_HABITS];
        for (slot, card) in self.likings.iter().zip(cards) {
            chances = from_fn(|habit| chances[habit] * slot[card][habit]);
        }
        chances.map(f64::from)
    }

    /// A placement by a Master with these chances of having each habit.
    pub(super) fn draw(&self, habits: &ByHabit, random: &mut Random) -> [Card; 7] {
        let habit = index_at(habits, fraction(random.word()));
        let (mut cards, mut left) = (Card::ALL, 127);
        for slot in (0..cards.len()).rev() {
            let weight = |card: usize| match left >> card & 1 {
                1 => {
                    f64::from(self.likings[slot][card][habit] * self.sums[left ^ 1 << card][habit])
                }
                _ => 0.0,
            };
            let card = index_at(&from_fn::<_, 7, _>(weight), fraction(random.word()));
            (cards[slot], left) = (Card::ALL[card], left ^ 1 << card);
        }
        cards
    }
}

/// Calls `visit` with every way to rearrange the cards that lie in the `free` slots.
pub(super) fn rearrange(cards: &mut [Card; 7], free: &[usize], visit: &mut impl FnMut([Card; 7])) {
    let [first, rest @ ..] = free else { return visit(*cards) };
    for &other in free {
        cards.swap(*first, other);
        rearrange(cards, rest, visit);
        cards.swap(*first, other);
    }
}

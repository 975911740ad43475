//! A chance for each of the 5,040 placements, from only 49 numbers.

use super::weighted;
use marble_core::{Card, Random, Rules};
use std::array::from_fn;

/// The set of all seven cards, one bit each.
const ALL_CARDS: usize = 127;

/// The cards from the lowest multiplier to the highest.
pub fn ascending(rules: &Rules) -> [Card; 7] {
    let mut cards = Card::ALL;
    cards.sort_by_key(|&card| rules.multiplier(card));
    cards
}

/// A way of placing the cards. Each card has a weight in each slot, and a placement's chance is in
/// proportion to the product of its seven weights.
#[derive(Clone, Debug)]
pub struct Placements {
    /// By slot and card.
    weights: [[f32; 7]; 7],
    /// By set of cards, the sum of the products over all ways to put them in the first slots.
    sums: [f32; ALL_CARDS + 1],
}

impl Placements {
    /// From the weights by slot and card.
    pub fn new(weights: [[f32; 7]; 7]) -> Self {
        let mut sums = [0.0; ALL_CARDS + 1];
        sums[0] = 1.0;
        for set in 0..ALL_CARDS {
            let (sum, mut left) = (sums[set], ALL_CARDS ^ set);
            while sum > 0.0 && left != 0 {
                let card = left.trailing_zeros() as usize;
                sums[set | 1 << card] += sum * weights[set.count_ones() as usize][card];
                left &= left - 1;
            }
        }
        Self { weights, sums }
    }

    /// The chance of this placement.
    #[inline]
    pub fn chance(&self, cards: [Card; 7]) -> f32 {
        let weights = self.weights.iter().zip(cards).map(|(slot, card)| slot[card]);
        weights.product::<f32>() / self.sums[ALL_CARDS]
    }

    /// The placements that have these multipliers in these slots, and the chance of making one.
    pub fn given(&self, rules: &Rules, seen: [Option<i16>; 7]) -> (Self, f32) {
        let multipliers = rules.multipliers();
        let fits =
            |slot: usize, card: usize| seen[slot].is_none_or(|seen| seen == multipliers[card]);
        let weight = |slot, card| if fits(slot, card) { self.weights[slot][card] } else { 0.0 };
        let given = Self::new(from_fn(|slot| from_fn(|card| weight(slot, card))));
        let chance = given.sums[ALL_CARDS] / self.sums[ALL_CARDS];
        (given, chance)
    }

    /// A placement, drawn by its chance.
    pub fn draw(&self, random: &mut Random) -> [Card; 7] {
        let (mut cards, mut left) = (Card::ALL, ALL_CARDS);
        for slot in (0..cards.len()).rev() {
            let weights: [f32; 7] = from_fn(|card| match left >> card & 1 {
                1 => self.weights[slot][card] * self.sums[left ^ 1 << card],
                _ => 0.0,
            });
            let drawn = weighted::index(&weights, random.word());
            // If no placement has any chance, a card that is left keeps this one legal.
            let card = if weights[drawn] > 0.0 { drawn } else { left.trailing_zeros() as usize };
            (cards[slot], left) = (Card::ALL[card], left ^ 1 << card);
        }
        cards
    }
}

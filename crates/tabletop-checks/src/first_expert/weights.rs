//! Drawing by weight.

use marble_core::Random;

/// A word as a number from 0 to below 1.
pub(super) fn fraction(word: u32) -> f64 {
    f64::from(word) / 4_294_967_296.0
}

/// The index that lies `fraction` of the way through the total weight.
pub(super) fn index_at(weights: &[f64], fraction: f64) -> usize {
    let mut left = fraction * weights.iter().sum::<f64>();
    let passed = weights.iter().position(|weight| {
        left -= weight;
        left < 0.0
    });
    passed.or_else(|| weights.iter().rposition(|&weight| weight > 0.0)).unwrap_or(0)
}

/// About `count` items in proportion to their weights, taken at even steps: that is far less
/// noisy than separate draws.
pub(super) fn resample<T: Clone>(items: &[(T, f64)], count: usize, random: &mut Random) -> Vec<T> {
    let step = items.iter().map(|(_, weight)| weight).sum::<f64>() / count as f64;
    let (mut taken, mut until_next) = (Vec::with_capacity(count), step * fraction(random.word()));
    for (item, weight) in items {
        until_next -= weight;
        while until_next < 0.0 && taken.len() < count {
            taken.push(item.clone());
            until_next += step;
        }
    }
    random.shuffle(&mut taken);
    taken
}

//! Drawing by weight.

/// A word as a number from 0 to below 1.
#[inline]
pub fn fraction(word: u32) -> f32 {
    (word >> 8) as f32 / (1 << 24) as f32
}

/// The index that a random `word` draws, each with a chance in proportion to its weight.
#[inline]
pub fn index(weights: &[f32], word: u32) -> usize {
    let mut left = fraction(word) * weights.iter().sum::<f32>();
    let passed = weights.iter().position(|weight| {
        left -= weight;
        left < 0.0
    });
    // Rounding can leave a little over.
    passed.or_else(|| weights.iter().rposition(|&weight| weight > 0.0)).unwrap_or(0)
}

/// Scales `weights` so that they sum to 1, and returns what they summed to.
#[inline]
pub fn normalise(weights: &mut [f32]) -> f32 {
    let total: f32 = weights.iter().sum();
    weights.iter_mut().for_each(|weight| *weight /= total);
    total
}

/// Turns scores into chances in proportion to `e` to the power of each. A score counts as no more
/// than `range` below the highest, which keeps every chance above 0.
pub(crate) fn softmax(scores: &mut [f32], range: f32) {
    let top = scores.iter().copied().fold(f32::MIN, f32::max);
    scores.iter_mut().for_each(|score| *score = libm::expf((*score - top).max(-range)));
    normalise(scores);
}

/// The numbers whose bits are set.
#[inline(always)]
pub(crate) fn members(mut set: u64) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        lowest
    })
}

//! What each slot is worth to a seat, going by its view alone.

use marble_core::{Slot, View};

/// Divisible by any number of cards, so that a mean over cards stays a whole number.
pub(crate) const SCALE: i32 = 420;

/// By slot, the expected reward times [`SCALE`]. An unseen slot holds the mean unseen card.
pub(crate) fn expected_rewards(view: &View) -> [i32; 7] {
    let seen = view.multipliers();
    let all: i32 = view.rules().multipliers().into_iter().map(i32::from).sum();
    let unseen_sum = all - seen.into_iter().flatten().map(i32::from).sum::<i32>();
    let unseen = seen.iter().filter(|multiplier| multiplier.is_none()).count() as i32;
    let mean = SCALE * unseen_sum / unseen.max(1);
    Slot::ALL.map(|slot| match seen[slot] {
        Some(multiplier) => SCALE * slot.reward(multiplier),
        None => mean * slot.reward(1),
    })
}

//! The ways in which a Master might place the cards.

use super::habits::{ByHabit, MOST_HABITS};
use crate::policy::Placements;
use marble_core::{Card, Rules};
use std::array::from_fn;

/// By slot and card, how often it has been seen there.
pub(super) type Sightings = [[u8; 7]; 7];

/// By habit.
pub(super) type Layouts = [Placements; MOST_HABITS];

/// How common each habit of [`all`] is taken to be among players of habit.
pub(super) const PRIOR: ByHabit = [10., 30., 26., 4., 2., 8., 6., 6., 4., 26., 6., 8.];

/// The habits that put the best card in the top slot, where whoever goes first can take it.
pub(super) const OBVIOUS: [usize; 2] = [2, 5];

/// `learned` is how the learned policy would place. `own` is what this Master has shown in earlier
/// rounds, and `anyone` what all have.
pub(super) fn all(
    rules: &Rules,
    learned: Placements,
    own: &Sightings,
    anyone: &Sightings,
) -> Layouts {
    let listed = rules.multipliers();
    let mut ascending = listed;
    ascending.sort_unstable();
    let by = |weight: &dyn Fn(usize, i16) -> f32| {
        Placements::new(from_fn(|slot| listed.map(|multiplier| weight(slot, multiplier))))
    };
    let strong = |holds: bool| if holds { 150.0 } else { 1.0 };
    let best_in =
        |place: usize, slot, multiplier| strong(slot == place && multiplier == ascending[6]);
    let trap =
        |slot: usize, multiplier| if slot >= 5 && multiplier <= ascending[2] { 6.0 } else { 1.0 };
    let good_in_the_middle = |slot, multiplier| {
        if multiplier >= ascending[4] && (2..=4).contains(&slot) { 8.0 } else { 1.0 }
    };
    let best_low = |slot, multiplier| {
        if multiplier == ascending[6] && (2..=3).contains(&slot) { 20.0 } else { 1.0 }
    };
    let again = |seen: &Sightings| {
        Placements::new(
            seen.map(|slot| slot.map(|count| [1.0, 9.0, 60.0, 200.0][usize::from(count).min(3)])),
        )
    };
    [
        learned,
        by(&|_, _| 1.0),
        by(&|slot, multiplier| strong(multiplier == ascending[slot])),
        by(&|slot, multiplier| strong(multiplier == ascending[6 - slot])),
        by(&|slot, multiplier| strong(multiplier == listed[slot])),
        by(&|slot, multiplier| best_in(6, slot, multiplier)),
        // Decoys: bad cards on top, and the best below them.
        by(&|slot, multiplier| trap(slot, multiplier) * best_in(4, slot, multiplier)),
        by(&|slot, multiplier| trap(slot, multiplier) * good_in_the_middle(slot, multiplier)),
        by(&|slot, multiplier| {
            if slot == 6 { trap(slot, multiplier) } else { best_in(5, slot, multiplier) }
        }),
        by(&|slot, multiplier| trap(slot, multiplier).sqrt() * best_low(slot, multiplier)),
        again(own),
        again(anyone),
    ]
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

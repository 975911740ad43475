//! What the Master can tell of the Seer's swap, so that no picture shows a card where it cannot be.

use marble_core::{KnownState, Seen, Slot};

/// Like [`KnownState::card_in`], but a card that a pick has shown to be swapped is where it is now.
pub fn card_in(known: &KnownState, slot: Slot) -> Option<(i16, Seen)> {
    let seen = known.card_in(slot)?;
    let (Some(placed), (card, Seen::Placed)) = (known.placed, seen) else { return Some(seen) };
    let mut surprises =
        known.picks.iter().flatten().filter(|pick| pick.multiplier != placed[pick.slot]);
    // Two surprises are the whole swap, so every other card is as it was placed.
    let (Some(pick), None) = (surprises.next(), surprises.next()) else { return Some(seen) };
    let could_be_it = |&other: &Slot| known.card_in(other) == Some((pick.multiplier, Seen::Placed));
    let is_the_only_one = Slot::ALL.into_iter().filter(could_be_it).count() == 1;
    match card == pick.multiplier && is_the_only_one {
        true => Some((placed[pick.slot], Seen::Swapped)),
        false => Some(seen),
    }
}

//! Seats, hands and dice.

use crate::{Element, Powers};
use tabletop::Seat;

/// The seat that hosts round 1.
pub const PLAYER: Seat = Seat::new(0);
/// The other seat.
pub const DEALER: Seat = Seat::new(1);
/// The two seats, in order.
pub const SEATS: [Seat; 2] = [PLAYER, DEALER];

/// The points that move for each pip by which one die beats the other.
pub const POINTS_PER_PIP: u32 = 10;

/// The seat across the table.
#[inline]
pub const fn opponent(seat: Seat) -> Seat {
    Seat::new((seat.index() == 0) as u8)
}

/// The side that wins a round with these dice, the Player's first. `None` if they are equal.
#[inline]
pub fn round_winner(dice: [Die; 2]) -> Option<Seat> {
    let higher = if dice[PLAYER] > dice[DEALER] { PLAYER } else { DEALER };
    (dice[PLAYER] != dice[DEALER]).then_some(higher)
}

/// Whether a card with these powers may be sent to `pillar`: it needs some of that power.
#[inline]
pub fn can_send(card: Powers, pillar: Element) -> bool {
    card[pillar] > 0
}

/// The powers of one side's three cards, by [`HandSlot`].
pub type Hand = [Powers; 3];

tabletop::numbered! {
    /// A card's position in a hand, 0 to 2.
    HandSlot, "hand position", 0..=2
}

tabletop::numbered! {
    /// A roll of one die, 1 to 6.
    Die, "die face", 1..=6
}

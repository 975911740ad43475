//! What happens in a game. The bot protocol sends these events as JSON.

use crate::{Pair, Role, Slot};
use serde::{Deserialize, Serialize};
use tabletop::Seat;

/// Something that happened. Events marked *secret* are only for their `seat`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Event {
    /// *Secret:* a seat has a role, from the deal or from an exchange.
    RoleGiven {
        /// Who has it.
        seat: Seat,
        role: Role,
    },
    /// A round begins. The Master and the Gambler move next.
    RoundBegan {
        /// Counted from 1.
        round: u32,
    },
    /// *Secret:* the Master placed the cards.
    Placed {
        /// The Master.
        seat: Seat,
        /// By slot.
        multipliers: [i16; 7],
    },
    /// *Secret:* the Gambler ordered the seats.
    Ordered {
        /// The Gambler.
        seat: Seat,
        /// First to last.
        order: [Seat; 4],
    },
    /// A seat's turn begins.
    TurnBegan {
        /// Whose turn.
        seat: Seat,
    },
    /// *Secret:* the Seer swapped two cards.
    Swapped {
        /// The Seer.
        seat: Seat,
        /// The two slots.
        slots: Pair<Slot>,
        /// What lies in them now.
        multipliers: [i16; 2],
    },
    /// *Secret:* the Gambler chose who will exchange.
    Targeted {
        /// The Gambler.
        seat: Seat,
        /// The targets.
        seats: Pair<Seat>,
    },
    /// A seat picked a slot.
    Picked {
        /// Who picked.
        seat: Seat,
        slot: Slot,
        /// What its card carries.
        multiplier: i16,
    },
    /// The targets exchanged role and card.
    Exchanged {
        /// The targets.
        seats: Pair<Seat>,
    },
    /// The round was scored.
    Settled {
        /// By seat: `slot × multiplier`, even where the floor at 0 made the loss smaller.
        rewards: [i32; 4],
        /// By seat, after the rewards.
        marbles: [u32; 4],
    },
    /// The game is over.
    Ended {
        /// `None` for a draw.
        winner: Option<Seat>,
        /// By seat.
        roles: [Role; 4],
    },
}

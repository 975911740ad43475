//! What happens in a game. The bot protocol sends these events as JSON.

use crate::{Die, Element, Hand, HandSlot};
use serde::{Deserialize, Serialize};
use tabletop::Seat;

/// Something that happened. Everyone sees every event.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Event {
    /// The cards were dealt.
    Dealt {
        /// By seat: the cards' powers.
        hands: [Hand; 2],
        /// By seat: the cards' positions in the deck.
        cards: [[u16; 3]; 2],
    },
    /// A round begins.
    RoundBegan {
        /// Counted from 1.
        round: u32,
        /// Who chooses the pillar and sends first.
        host: Seat,
    },
    /// The host chose a pillar.
    PillarChosen {
        /// The host.
        seat: Seat,
        pillar: Element,
    },
    /// A side sent a card.
    Sent {
        /// The side.
        seat: Seat,
        /// The card's position in its hand.
        card: HandSlot,
        /// The card's power in the pillar's element.
        power: u32,
    },
    /// The dice were rolled.
    Rolled {
        /// By seat.
        dice: [Die; 2],
    },
    /// Power moved from the loser's card to the winner's.
    Transferred {
        /// The round's winner.
        to: Seat,
        /// How much moved.
        points: u32,
        /// By seat: the sent cards' power in the pillar's element afterwards.
        powers: [u32; 2],
    },
    /// The game is over.
    Ended {
        /// `None` for a draw.
        winner: Option<Seat>,
    },
}

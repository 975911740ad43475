//! Why a position was not solved.

use super::limits::{MOST_LINKS, MOST_LIVES};
use super::size::{Size, in_units};
use wgg_core::{Element, POINTS_PER_PIP};

/// Why a position was not solved.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SolveError {
    #[error("no pillar is open: both sides need a card with power above 0 in the same element")]
    NoOpenPillar,
    #[error("the table would have {size}, which is past the limit of {}", in_units(*.limit))]
    TooLarge { size: Size, limit: u64 },
    /// One pillar's games are too long or too varied for the promised accuracy.
    #[error(
        "the {pillar} powers are too high to solve: the limits are 2,000 points among the six \
         cards, with each power rounded up to a multiple of {POINTS_PER_PIP}, and {} million moves \
         on one pillar; the table would have {size}",
        MOST_LINKS / 1_000_000
    )]
    TooMuchPower {
        pillar: Element,
        /// What the table would take.
        size: Size,
    },
    #[error("the system refused: {0}")]
    System(String),
}

// The message of `TooMuchPower` spells this number out.
const _: () = assert!(MOST_LIVES * POINTS_PER_PIP == 2_000);

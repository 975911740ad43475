//! How large a table is, and when that is too large.

use std::fmt;
use wgg_core::{Element, POINTS_PER_PIP};

/// How large a table is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    /// Positions for each host.
    pub positions: u128,
    /// The memory needed.
    pub bytes: u128,
    /// False if counting stopped early, so that these are lower bounds.
    pub exact: bool,
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let bound = if self.exact { "" } else { "at least " };
        write!(f, "{bound}{} positions for each host, in {}", self.positions, in_units(self.bytes))
    }
}

pub(super) fn in_units(bytes: impl Into<u128>) -> String {
    let bytes = bytes.into();
    let units = ["bytes", "KiB", "MiB", "GiB", "TiB", "PiB"];
    match (bytes.max(1).ilog2() as usize / 10).min(units.len() - 1) {
        0 => format!("{bytes} bytes"),
        unit => format!("{:.1} {}", bytes as f64 / (1u64 << (10 * unit)) as f64, units[unit]),
    }
}

/// The most lives among the six cards. With more, games last so long that 32-bit rounding errors
/// could add up to more than the promised accuracy.
pub(super) const MOST_LIVES: u32 = 200;

/// The most outcomes of wars that are explored.
pub(super) const MOST_LINKS: usize = 20_000_000;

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

//! The most that the solver takes on, on one pillar.

/// The most lives among the six cards. With more, games last so long that 32-bit rounding errors
/// could add up to more than the promised accuracy.
pub(super) const MOST_LIVES: u32 = 200;

/// The most outcomes of wars that are explored.
pub(super) const MOST_LINKS: usize = 20_000_000;

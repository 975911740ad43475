//! The game numbers of a league's seed. No entry gets one twice, as a bot could remember the deal
//! and the dice. The class's games count from 1, and each other kind has a range of its own.

const RANGE: u64 = 1 << 32;

pub(crate) fn in_trial(game: u64) -> u64 {
    RANGE + game
}

/// For a game against the bot on this `rung` of the ladder. It is the same for every entry.
pub(crate) fn for_mark(rung: usize, game: u64) -> u64 {
    (2 + rung as u64) * RANGE + game
}

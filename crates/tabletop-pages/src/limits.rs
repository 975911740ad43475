//! The limits of one table. The manual lists them too.

/// A request's body, unless it makes a table.
pub const BODY_BYTES: usize = 4 << 10;
/// An uploaded card file.
pub const DECK_BYTES: usize = 256 << 10;
/// A record that is opened in the offline page.
pub const RECORD_BYTES: usize = 16 << 20;
pub const NAME_CHARACTERS: usize = 24;
/// For a game that has the setting `max_rounds`.
pub const ROUNDS_PER_GAME: u64 = 10_000;
pub const GAMES_PER_TABLE: u32 = 500;

//! The limits that no flag sets. The manual lists them too.

use std::time::Duration;

/// The files of `--cards` and `--password-file`.
pub(crate) const HOSTS_DECK_BYTES: usize = 16 << 20;
/// So much of an uploaded deck counts as one more new table.
pub(crate) const DECK_BYTES_PER_TABLE: usize = 20 << 10;
pub(crate) const PASSWORD_BYTES: usize = 1 << 10;
/// A request's first line and headers.
pub(crate) const HEADER_BYTES: usize = 16 << 10;
/// How long a connection may be idle or stalled, and how long a request's body may take.
pub(crate) const PATIENCE: Duration = Duration::from_secs(20);
/// The requests that may be waiting at one table.
pub(crate) const QUEUED_REQUESTS: usize = 32;

pub(crate) const CONNECTIONS: usize = 20_000;
pub(crate) const SOCKETS_PER_SEAT: usize = 12;
pub(crate) const SPECTATORS_PER_TABLE: usize = 200;
/// A message from a client on a WebSocket. Only the heartbeat is expected there.
pub(crate) const MESSAGE_BYTES: usize = 256;
pub(crate) const MESSAGES_PER_HEARTBEAT: u32 = 30;

/// The tables on a browser's front page.
pub(crate) const LISTED_TABLES: u32 = 500;
/// The fewest in a `request_id`.
pub(crate) const REQUEST_ID_CHARACTERS: usize = 20;
/// An unfinished table stops counting against `--max-tables` when it has been idle so long.
pub(crate) const ABANDONED_AFTER_DAYS: u32 = 30;

/// What one address may use. A higher `--tables-per-minute` raises the first seven in proportion.
pub(crate) mod per_address {
    use std::time::Duration;

    /// So much at once, which comes back over so long.
    pub(crate) type Rate = (f64, Duration);

    pub(crate) const MINUTE: Duration = Duration::from_secs(60);
    pub(crate) const TABLES_PER_MINUTE: u32 = 120;

    pub(crate) const CONNECTIONS: usize = 2_000;
    pub(crate) const UNFINISHED_TABLES: usize = 2_000;
    pub(crate) const MEMORY_BYTES: usize = 128 << 20;
    pub(crate) const STORED_BYTES: Rate = (64e6, Duration::from_secs(7 * 86_400));
    pub(crate) const UPLOADED_BYTES: Rate = (8e6, Duration::from_secs(1));
    pub(crate) const LIGHT_SECONDS: Rate = (1.0, Duration::from_secs(4));
    pub(crate) const HEAVY_SECONDS: Rate = (30.0, MINUTE.saturating_mul(2));
    pub(crate) const BOTS_SECONDS: Rate = (30.0, MINUTE);

    pub(crate) const WRONG_CODES: Rate = (30.0, MINUTE);
    /// Requests with no seat, once too many codes were wrong.
    pub(crate) const GUESSES: Rate = (4.0, Duration::from_secs(1));
    pub(crate) const WRONG_PASSWORDS: Rate = (10.0, MINUTE);
    pub(crate) const LOGGED_REFUSALS: Rate = (30.0, MINUTE.saturating_mul(10));
    /// Requests that are waiting for processor time.
    pub(crate) const WAITING: usize = 64;
}

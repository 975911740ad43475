//! The limits that no flag sets. The manual lists them too.

use std::time::Duration;

/// The file of `--cards`.
pub(crate) const HOSTS_DECK_BYTES: usize = 16 << 20;
/// A request's first line and headers.
pub(crate) const HEADER_BYTES: usize = 16 << 10;
/// The time to send a request's headers, and again its body.
pub(crate) const SENDING_TIME: Duration = Duration::from_secs(20);
/// The requests that may be waiting at one table.
pub(crate) const QUEUED_REQUESTS: usize = 32;

pub(crate) const CONNECTIONS: usize = 20_000;
pub(crate) const CONNECTIONS_PER_ADDRESS: usize = 8_000;
pub(crate) const SOCKETS_PER_SEAT: usize = 12;
pub(crate) const SPECTATORS_PER_TABLE: usize = 200;
/// A message from a client on a WebSocket. Only the heartbeat is expected there.
pub(crate) const MESSAGE_BYTES: usize = 256;
pub(crate) const MESSAGES_PER_HEARTBEAT: u32 = 30;

/// An address that names this many unknown tables in a minute is slowed.
pub(crate) const WRONG_CODES_PER_MINUTE: u32 = 30;
pub(crate) const REVIEWS_PER_MINUTE: u32 = 40;
/// The tables on a browser's front page.
pub(crate) const LISTED_TABLES: u32 = 500;
/// The seats that a program keeps as cookies.
pub(crate) const SEAT_COOKIES: usize = 30;
/// The fewest in a `request_id`.
pub(crate) const REQUEST_ID_CHARACTERS: usize = 20;
/// An unfinished table stops counting against `--max-tables` when it has been idle so long.
pub(crate) const ABANDONED_AFTER_DAYS: u32 = 30;

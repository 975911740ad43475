//! Games as JSON Lines: a header, one line for each move (chance's too), then the result.
//! A [`Log`](crate::Log) gives a game's lines, and a [`Reader`] gives a record's logs.
//!
//! ```
//! use marble_core::record::{Header, Reader};
//! use marble_core::{Log, MarbleMaster, RandomBot, Table};
//!
//! let mut table = Table::new(MarbleMaster::default(), 42);
//! let mut log = Log::new(Header::of(&table));
//! table.play_watched(&mut [RandomBot; 4], &mut log)?;
//!
//! for read in Reader::<MarbleMaster, _>::new(log.record().as_bytes()) {
//!     assert_eq!(read?, log);
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod error;
pub(crate) mod header;
mod lines;
mod reader;

pub use crate::recordable::{Recordable, Summary};
pub use error::{FORMAT, Fault, RecordError};
pub use header::{Forfeit, Header, MAX_NAME_BYTES, with_rules};
pub use reader::{Reader, game_name};

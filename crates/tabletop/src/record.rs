//! Games as JSON Lines: a header, one line for each move (chance's too), then the result.
//!
//! ```
//! use marble_core::record::{Header, Reader, Writer};
//! use marble_core::{MarbleMaster, RandomBot, Table};
//!
//! let mut table = Table::new(MarbleMaster::default(), 42);
//! let mut writer = Writer::new(Vec::new());
//! writer.header(&Header::of(&table))?;
//! while table.turn().outcome().is_none() {
//!     writer.step(&table.step(&mut [RandomBot; 4])?)?;
//! }
//!
//! let bytes = writer.into_inner();
//! let mut reader = Reader::<MarbleMaster, _>::new(bytes.as_slice());
//! while let Some(mut replay) = reader.next_game()? {
//!     while let Some(step) = replay.next_step()? {
//!         println!("{:?}", step.events);
//!     }
//!     assert_eq!(replay.game(), table.game());
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod error;
mod format;
mod header;
mod lines;
mod reader;
mod recordable;
mod recorded;
mod writer;

pub use error::{Fault, RecordError};
pub use format::FORMAT;
pub use header::Header;
pub use reader::{Reader, Replay};
pub use recordable::{Recordable, Summary, with_rules};
pub use recorded::Recorded;
pub use writer::{Writer, to_text};

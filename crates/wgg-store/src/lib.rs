//! The card file of War of Greek Gods: read as people and spreadsheets save it, rewritten only
//! where it changed, and never lost.
//!
//! ```
//! use wgg_core::{RandomBot, Rules, Table, WarOfGods};
//! use wgg_store::{Saved, Store};
//!
//! # let folder = tempfile::tempdir()?;
//! # let path = folder.path().join("GameCards.dat");
//! let mut store = Store::open_or_starter(&path)?;
//! let mut table = Table::new(WarOfGods::new(store.deck().clone(), Rules::default())?, 42);
//! table.play(&mut [RandomBot; 2])?;
//!
//! assert_eq!(store.save(&table.game().deck())?, Saved::Written);
//! assert_eq!(wgg_store::load(&path)?.deck(), &table.game().deck());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`load`] only reads, and takes no lock. A [`Store`] is the one writer. A [`CardFile`] is the
//! text alone, for callers that keep it somewhere else.

mod baseline;
mod disk;
mod error;
mod file;
mod lock;
mod migration;
mod parse;
mod paths;
mod quoting;
mod replace;
mod source;
mod store;
mod text;

pub use error::{Problem, Problems, Refusal, StoreError, Warning};
pub use file::Change;
pub use file::{CardFile, MAX_FILE_BYTES};
pub use parse::{Skipped, SkippedKind};
pub use paths::is_card_or_side_file;
pub use source::{DeckSource, NotSaved};
pub use store::{Saved, Store, load, original_deck};

//! What every part of the project does with files: opening them safely, locking them, and reading
//! the text that people save.
//!
//! **This crate is internal.** It is outside the promise of stability, and may change in any
//! release.

mod encoding;
mod lock;
mod open;
mod signal;

pub use encoding::{Decoded, Encoding, decode, legacy_spellings};
pub use lock::LockableFile;
pub use open::{create_private_folder, open_regular, printable, read_up_to};
pub use signal::is_ignored_signal;

//! What every part of the project does with files: opening them safely, locking them, reading the
//! text that people save, and writing sheets.

mod encoding;
mod file;
mod signal;
pub mod spreadsheet;

pub use encoding::{Decoded, Encoding, decode, decode_as, spellings, unicode_text};
pub use file::{
    FileError, LockableFile, create_private_folder, failed, open_regular, printable, read_up_to,
};
pub use signal::is_ignored_signal;

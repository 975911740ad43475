//! The crate's tests, in one program so that they link once.

mod doubtful;
mod encodings;
mod reading;
mod rewriting;
mod side_files;
mod store;

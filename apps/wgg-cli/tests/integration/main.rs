//! The crate's tests, in one program so that they link once.

mod commands;
mod play;
mod released;
mod saving_once;
mod terminal;

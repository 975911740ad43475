//! The crate's tests, in one program so that they link once.

mod kept_records;
mod league;
mod outside_bots;
mod play;
mod released;
mod series;
mod sim;
mod stopping;
mod terminal;

//! The crate's tests, in one program so that they link once.

mod allocation;
mod bots;
mod failing_deciders;
mod invariants;
mod known_games;
mod known_state;
mod notation;
mod own_properties;
mod people;
mod recorded;
mod released;
mod secrecy;
mod solver;
mod uniformity;

//! The crate's tests, in one program so that they link once.

mod allocation;
mod bots;
mod failing_deciders;
mod files;
mod invariants;
mod known_games;
mod known_state;
mod notation;
mod own_properties;
mod people;
mod plain_solver;
mod ports;
mod recorded;
mod released;
mod secrecy;
mod small_functions;
mod solver;
mod uniformity;

//! The Rust half of the Python package `tabletop-games`.
//!
//! Only the module `python` needs Python, and only the feature of that name builds it. The rest is
//! plain Rust, which `cargo test` covers. This crate is not published, and makes no promise to Rust
//! programs.

mod client;
mod error;
mod game;
mod learners;
mod marble;
mod observer;
mod parallel;
#[cfg(feature = "python")]
mod python;
mod referee;
mod wgg;

pub use client::Client;
pub use error::{Error, Result};
pub use game::PythonGame;
pub use learners::{Learners, Opponent, Rows};
pub use observer::Observer;
pub use referee::Referee;

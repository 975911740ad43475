//! What every game here is made of: a [`Game`] is a state machine with explicit chance, a
//! [`Decider`] plays one seat, and a [`Table`] joins them to seeded [`Random`] streams.
//!
//! ```
//! use marble_core::MarbleMaster;
//! use tabletop::{RandomBot, Table};
//!
//! let play = || Table::new(MarbleMaster::default(), 42).play(&mut [RandomBot; 4]);
//! assert_eq!(play()?, play()?); // The same seed gives the same game.
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Nothing here touches a file, clock, thread or global state. Each game's crate re-exports what
//! it uses, so depend on `tabletop` itself only to write a new game or code for any game.

mod advisor;
mod chunks;
mod decider;
mod game;
mod log;

pub mod notation;
mod numbered;

pub mod protocol;
mod random;
pub mod record;
mod recordable;
mod roster;
mod seat;
mod step;
mod table;
pub mod text;

pub use advisor::{Advice, Advisor, Improvement};
pub use decider::{Decider, RandomBot, Stop, decide_with};
pub use game::{Game, Move, Outcome, Turn};
pub use log::Log;
pub use notation::ParseError;
pub use numbered::OutOfRange;
pub use random::Random;
pub use recordable::Interactive;
pub use roster::{Bot, Roster, UnknownBot};
pub use seat::{Audience, Seat, Viewer};
pub use step::{PlayError, Step, Watcher};
pub use table::Table;

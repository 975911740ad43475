//! Marble Master: four players, hidden roles, seven hidden cards, a race to 100 marbles.
//!
//! ```
//! use marble_core::{MarbleMaster, RandomBot, Rules, Table};
//!
//! let rules = Rules::builder().goal(60).build()?;
//! let mut table = Table::new(MarbleMaster::new(rules), 42);
//! let outcome = table.play(&mut [RandomBot; 4])?;
//!
//! let winner = outcome.winner.expect("random games do not stall");
//! assert!(table.game().marbles()[winner] >= 60);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! To write a player, implement [`Decider`]: read [`View::asked`] and answer with that kind of
//! [`Action`]. To search, guess the secrets with [`MarbleMaster::consistent_with`].
//!
//! The engine does no I/O and uses no clock, thread or global state.

mod action;
mod board;
mod event;
mod game;
mod illegal;
mod known;
mod legal;
mod notation;
mod pieces;
mod role;
mod rules;
mod view;

pub use action::{Action, Chance};
pub use board::{Pick, Swap};
pub use event::Event;
pub use game::MarbleMaster;
pub use game::position::PositionError;
pub use game::saved::{Setup, Standing};
pub use illegal::Illegal;
pub use known::{KnownState, Seen};
pub use pieces::{Card, Pair, SEATS, Slot};
pub use role::Decision;
pub use role::Role;
pub use rules::{Rules, RulesBuilder, RulesError};
pub use tabletop::{
    Advice, Advisor, Audience, Decider, Game, Improvement, Interactive, Log, Move, OutOfRange,
    Outcome, ParseError, PlayError, Random, RandomBot, Roster, Seat, Step, Stop, Table, Turn,
    UnknownBot, Viewer, Watcher, decide_with, record,
};
pub use view::View;

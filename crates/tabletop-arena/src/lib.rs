//! Plays many games between bots, on all cores, with results that a seed reproduces.
//!
//! ```
//! use marble_bots::{Greedy, RandomBot};
//! use marble_core::MarbleMaster;
//! use tabletop_arena::Sim;
//!
//! let sim = Sim::new(MarbleMaster::default(), 42).games(2_000).rotate(true);
//! let sim = sim.entry(|| Greedy).entry(|| RandomBot).entry(|| RandomBot).entry(|| RandomBot);
//! let report = sim.run()?;
//!
//! println!("greedy wins {}", report.rate(report.wins[0]));
//! assert!(report.wins[0] > 1_000);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! An [`OutsideBot`] is a player written in any language.

#[doc(hidden)]
pub mod courier;
mod outside;
mod rate;
mod report;
mod schedule;
mod sim;

pub use outside::{BotCommand, BotError, CommandError, OutsideBot};
pub use rate::Rate;
pub use report::{Longest, Report, Statistic};
pub use sim::{Sim, SimError};

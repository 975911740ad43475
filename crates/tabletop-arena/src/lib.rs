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
//! An [`OutsideBot`] is a player written in any language, which speaks the [`protocol`]. A [`Sim`]
//! stops at the first player that fails, while [`play_with_forfeits`] plays one game to its end.
//! A [`league`] ranks a whole class of bots.

mod forfeit;
pub mod io_thread;
pub mod league;
mod outside;
mod rate;
mod report;
pub mod sandbox;
mod sim;
pub mod spreadsheet;

pub use forfeit::what_it_did;
pub use forfeit::{Forfeit, GameResult, play_with_forfeits};
pub use outside::kill_outside_bots;
pub use outside::{AnswerTimes, BotCommand, BotError, CommandError, OutsideBot};
pub use rate::Rate;
pub use report::{Longest, Report, Statistic};
pub use sim::{Failure, Partial, Sim, SimError};
#[doc(inline)]
pub use tabletop::protocol;

pub mod courier {
    #[deprecated = "renamed to `io_thread::IoThread`"]
    pub type Courier<T> = crate::io_thread::IoThread<T>;
}

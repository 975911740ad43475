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
//! An [`OutsideBot`] is a player written in any language, which speaks the [`protocol`].

mod io_thread;
mod outside;
mod report;
mod sim;

pub use io_thread::IoThread;
pub use outside::command::{BotCommand, CommandError};
pub use outside::error::{BotError, what_it_did};
pub use outside::launch::Launch;
pub use outside::{
    AnswerTimes, OutsideBot, group::kill_outside_bots, limits::Limits, pipes::Notes,
};
pub use report::{Longest, Rate, Report, Statistic};
pub use sim::ledger::{Failure, Partial};
pub use sim::{Sim, run::SimError, run::thread_pool};
#[doc(inline)]
pub use tabletop::protocol;

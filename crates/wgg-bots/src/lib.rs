//! Opponents for War of Greek Gods, and its exact odds.
//!
//! ```
//! use wgg_bots::{Expert, Greedy, Position, Solver};
//! use wgg_core::{Decider, PLAYER, Powers, Table, Ties, WarOfGods};
//!
//! let mut seats: [&mut dyn Decider<_>; 2] = [&mut Expert::default(), &mut Greedy];
//! Table::new(WarOfGods::default(), 42).play(&mut seats)?;
//!
//! let earth = |power| [Powers([power, 0, 0, 0]), Powers::default(), Powers::default()];
//! let position = Position::new([earth(10), earth(20)], PLAYER, Ties::Draw);
//! let odds = Solver::default().solve(&position)?.odds().player_wins;
//! assert!((odds - 3.0 / 7.0).abs() < 1e-4);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod expert;
mod greedy;
mod lives;
mod pillar;
mod position;
mod solver;

pub use expert::Expert;
pub use greedy::Greedy;
pub use position::Position;
pub use solver::{Choice, Odds, Progress, Size, Solution, SolveError, Solver};
pub use wgg_core::RandomBot;

use wgg_core::{Roster, WarOfGods};

/// The built-in bots by name, from the weakest to the strongest, with `expert` to give hints.
pub fn roster() -> Roster<WarOfGods> {
    let roster = Roster::default().with("greedy", || Greedy).with("expert", Expert::default);
    roster.with_advisor(Expert::default)
}

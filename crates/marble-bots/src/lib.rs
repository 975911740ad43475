//! Opponents for Marble Master. Each uses only its own seat's view and events.
//!
//! ```
//! use marble_bots::{Expert, Greedy, RandomBot};
//! use marble_core::{Decider, MarbleMaster, Table};
//!
//! let mut seats: [&mut dyn Decider<_>; 4] =
//!     [&mut Expert::default(), &mut Greedy, &mut Greedy, &mut RandomBot];
//! let outcome = Table::new(MarbleMaster::default(), 42).play(&mut seats)?;
//! println!("{:?} won", outcome.winner);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bluffer;
mod careless;
mod expert;
mod greedy;
pub mod policy;

pub use bluffer::Bluffer;
pub use careless::Careless;
pub use expert::Expert;
pub use greedy::Greedy;
pub use marble_core::RandomBot;

use marble_core::{MarbleMaster, Roster};

/// The built-in bots by name, from the weakest to the strongest, with `expert` to give hints.
pub fn roster() -> Roster<MarbleMaster> {
    Roster::default()
        .with("careless", || Careless)
        .with("greedy", || Greedy)
        .with("bluffer", Bluffer::default)
        .with("expert", Expert::default)
        .with_advisor(Expert::default)
}

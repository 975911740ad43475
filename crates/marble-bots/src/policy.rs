//! The strategy that Marble Master's stronger bots learned from self-play.
//!
//! A [`Policy`] is a few small neural networks. They give the chance of making each move, from one
//! seat's view and [`Memory`], and each seat's chance to win between two rounds. `tabletop-lab`
//! fits them.
//!
//! Floats are only added, multiplied and divided, in a fixed order, or passed to `sqrt` and to
//! `libm`. So a seed gives the same game on every platform.
//!
//! ```
//! use marble_core::{Game, MarbleMaster, Random, Role, Rules, SEATS};
//! use marble_bots::policy::{Memory, Policy};
//!
//! let game = MarbleMaster::after_rounds(Rules::default(), 0, [20; 4], Role::ALL)?;
//! let view = game.view(SEATS[2]);
//! let action = Policy::learned().draw(&view, &Memory::default(), &mut Random::new(1)).unwrap();
//! assert_eq!(view.check(action), Ok(()));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod features;
mod memory;
mod network;
mod networks;
mod placements;
mod player;
mod race;
pub mod weighted;

pub use memory::Memory;
pub use network::Network;
pub use networks::{MOST_MOVES, Moves, Policy, Trace};
pub use placements::{Placements, ascending};
pub use player::Player;

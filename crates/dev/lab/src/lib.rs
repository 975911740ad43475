//! Fits a [`Policy`](marble_bots::policy::Policy). The same seed gives the same weights on any machine.
//!
//! [`Training`] improves a policy by play, against itself or against a fixed opponent. [`imitate`]
//! fits one to the moves of recorded games. This crate is not published.

mod adam;
mod imitation;
mod positions;
mod round;
mod training;

pub use imitation::{Example, imitate};
pub use positions::Position;
pub use training::Training;

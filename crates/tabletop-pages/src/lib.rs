//! A table as a browser sees it. Implement [`WebGame`] for a game, and `tabletop-web` can serve it.
//!
//! ```
//! struct Marbles;
//!
//! impl tabletop_pages::WebGame for Marbles {
//!     type Narrator = marble_text::MarbleNarrator;
//! }
//! ```
//!
//! Nothing here does I/O or has a clock or entropy of its own, so it also builds for WebAssembly.

mod json;
mod lineup;
mod log_view;
mod making;
mod migration;
mod reviews;
mod scene;
mod web_game;

// For the front ends that host tables.
pub mod assets;
pub mod catalog;
pub mod code;
pub mod deck;
pub mod drawing;
pub mod error;
pub mod fields;
pub mod finished;
pub mod header_delta;
pub mod holder;
pub mod html;
pub mod limits;
pub mod name;

pub mod own_tables;
pub mod pacing;
pub mod referee;
pub mod request;
pub mod room;
pub mod snapshot;
pub mod stored;
pub mod visitor;

pub use scene::NarratedScene;
pub use web_game::{GameOf, Scene, WebGame};

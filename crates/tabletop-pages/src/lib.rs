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
//! Whatever these pages do not show is internal, and may change in any release.

#![allow(clippy::missing_errors_doc, reason = "every error here is a message for the client")]

mod finished;
mod history;
mod json;
mod making;
mod scene;
mod web_game;

// For the front ends that host tables.
#[doc(hidden)]
pub mod assets;
#[doc(hidden)]
pub mod catalog;
#[doc(hidden)]
pub mod code;
#[doc(hidden)]
pub mod deck;
#[doc(hidden)]
pub mod error;
#[doc(hidden)]
pub mod fields;
#[doc(hidden)]
pub mod header_delta;
#[doc(hidden)]
pub mod holder;
#[doc(hidden)]
pub mod html;
#[doc(hidden)]
pub mod limits;
#[doc(hidden)]
pub mod links;
#[doc(hidden)]
pub mod meta;
#[doc(hidden)]
pub mod name;
#[doc(hidden)]
pub mod opened_record;
#[doc(hidden)]
pub mod own_tables;
#[doc(hidden)]
pub mod pacing;
#[doc(hidden)]
pub mod referee;
#[doc(hidden)]
pub mod request;
#[doc(hidden)]
pub mod snapshot;
#[doc(hidden)]
pub mod stored;
#[doc(hidden)]
pub mod visitor;

pub use scene::Scene;
pub use web_game::{GameOf, WebGame};

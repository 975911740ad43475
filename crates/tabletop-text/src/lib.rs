//! What every game's words have in common. A [`Narrator`] turns events into sentences and typed
//! answers into moves; `marble-text` and `wgg-text` each have one.
//!
//! ```
//! use marble_core::{MarbleMaster, Table, Viewer, record::Header};
//! use marble_text::MarbleNarrator;
//! use tabletop_text::Narrator;
//!
//! let mut table = Table::new(MarbleMaster::default(), 42);
//! let mut narrator = MarbleNarrator::new(&Header::of(&table), Viewer::Spectator)?;
//! let deal = table.roll()?;
//! let told: Vec<_> = deal.seen_by(Viewer::Spectator).flat_map(|e| narrator.narrate(e)).collect();
//! assert_eq!(told[0].to_string(), "Round 1 begins.");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Nothing here does I/O or knows of ANSI or HTML. A [`Text`] says what its parts mean, and each
//! front end decides how they look.

mod answer;
mod names;
mod narrator;
mod phrases;
mod text;

pub use answer::{AnswerError, Command, NoMatch, Typed, find_name, seconds};
pub use names::{NameError, Names};
pub use narrator::{Milestone, Narrator, Opponent, Paragraph, Prompt, Transcript};
pub use phrases::{alternatives, counted, hint_text, join, win_percent};
pub use text::{Mark, Span, Text};

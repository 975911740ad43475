//! War of Greek Gods in words: sentences for events, prompts, the rules, and moves as people type
//! them. There is no ANSI and no HTML here, so any front end can use it.
//!
//! ```
//! use wgg_core::{Action, Element, PLAYER, Table, WarOfGods, record::Header};
//! use wgg_text::{Narrator, WggNarrator};
//!
//! let mut table = Table::new(WarOfGods::default(), 42);
//! let mut narrator = WggNarrator::new(&Header::of(&table), PLAYER.into())?;
//! table.roll()?.seen_by(PLAYER).for_each(|event| narrator.observe(event));
//!
//! let action = narrator.parse(&table.view(PLAYER), "wat")?;
//! assert_eq!(action, Action::Pillar(Element::Water));
//! let step = table.submit(PLAYER, action)?;
//! let told: Vec<_> = step.seen_by(PLAYER).flat_map(|event| narrator.narrate(event)).collect();
//! assert_eq!(told[0].to_string(), "Player chooses the Water pillar.");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod answers;
mod known;
mod narrator;
mod phrases;
mod rules;
mod sentences;
mod transcript;

pub use known::KnownState;
pub use narrator::WggNarrator;
pub use phrases::{card_line, side};
pub use tabletop_text::{Names, Narrator, Text, Transcript};

//! Marble Master in words: sentences for events, prompts, the rules, and moves as people type
//! them. There is no ANSI and no HTML here, so any front end can use it.
//!
//! ```
//! use marble_core::{Action, Game, MarbleMaster, Role, Rules, SEATS, record::Header};
//! use marble_text::{MarbleNarrator, Narrator};
//!
//! let game = MarbleMaster::after_rounds(Rules::default(), 0, [20; 4], Role::ALL)?;
//! let (carl, header) = (SEATS[2], Header::new(MarbleMaster::default()));
//! let (narrator, view) = (MarbleNarrator::new(&header, carl.into())?, game.view(carl));
//! assert_eq!(narrator.prompt(&view).task, "place slots 0 to 6");
//!
//! let action = narrator.parse(&view, "7, 5, 3, 1, 0, -1, -2")?;
//! assert!(matches!(action, Action::Place(_)));
//! assert_eq!(narrator.spell(&view, action), "7 5 3 1 0 -1 -2");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod answers;
mod deduction;
mod narrator;
mod phrases;
mod prompts;
mod rules;
mod sentences;
mod transcript;

pub use deduction::card_in;
pub use narrator::MarbleNarrator;
pub use phrases::{default_names, exchanged_with, role_powers, role_title, signed};
pub use rules::explain_roles;
pub use tabletop_text::{Names, Narrator, Text, Transcript};

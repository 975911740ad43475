//! Mia, a traditional game of dice and lies, for five. Copy it to start a game of your own.

mod bot;
mod rules;
mod words;

pub use bot::cautious;
pub use rules::{Action, Event, Illegal, Mia, Roll, View};
pub use words::MiaNarrator;

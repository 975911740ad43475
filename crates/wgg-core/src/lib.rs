//! War of Greek Gods: cards and dice against a dealer, with powers that last from game to game.
//!
//! ```
//! use wgg_core::{Deck, RandomBot, Rules, Table, WarOfGods};
//!
//! let mut table = Table::new(WarOfGods::new(Deck::starter(), Rules::default())?, 42);
//! let outcome = table.play(&mut [RandomBot; 2])?;
//! assert!(outcome.winner.is_some());
//!
//! let deck = table.game().deck(); // Begin the next game with this one.
//! assert_ne!(deck, Deck::starter());
//! assert_eq!(deck.totals(), Deck::starter().totals());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! To write a player, implement [`Decider`]: read [`View::asked`] and answer with that kind of
//! [`Action`]. Nothing is hidden, so a search can start from [`WarOfGods::consistent_with`].
//!
//! The engine does no I/O and uses no clock, thread or global state. The card file is the job
//! of the `wgg-store` crate.

mod action;
mod board;
mod card;
mod deal;
mod deck;
mod element;
mod event;
mod game;
mod illegal;
mod notation;
mod pieces;
mod rules;
mod view;

pub use action::{Action, Chance, Decision};
pub use card::{Card, CardError};
pub use deal::is_open;
pub use deck::{Deck, DeckError, Unplayable};
pub use element::{Element, Powers};
pub use event::Event;
pub use game::WarOfGods;
pub use game::saved::{Setup, Standing};
pub use illegal::Illegal;
pub use pieces::{
    DEALER, Die, Hand, HandSlot, PLAYER, POINTS_PER_PIP, SEATS, can_send, opponent, round_winner,
};
pub use rules::{Rules, RulesBuilder, RulesError, Ties};
pub use tabletop::{
    Advice, Advisor, Audience, Decider, Game, Improvement, Interactive, Log, Move, OutOfRange,
    Outcome, ParseError, PlayError, Random, RandomBot, Roster, Seat, Step, Stop, Table, Turn,
    UnknownBot, Viewer, Watcher, decide_with, record,
};
pub use view::View;

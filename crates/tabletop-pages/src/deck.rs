//! A card file that a table starts from, and that its games wear.

use crate::error::Result;

/// The warnings about a card file, or why it cannot be played.
pub type DeckCheck = Result<Vec<String>, String>;

/// A card file's bytes, or `None` for the starter deck.
pub type File<'a> = Option<&'a [u8]>;

pub struct Deck<G> {
    /// A line of a card file, to show people what one looks like.
    pub example_line: &'static str,
    pub check: fn(&[u8]) -> DeckCheck,
    /// A game that has not begun, with the cards of a file.
    pub first_game: fn(G, File) -> Result<G>,
    /// The game to follow a finished one, unless the deck is exhausted.
    pub next_game: fn(&G) -> Option<G>,
    /// What a person should know of the deck as it is in a game.
    pub wear: fn(&G) -> Wear,
    /// The file, with the powers as they are in a game.
    pub file_after: fn(&G, File) -> Result<Vec<u8>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wear {
    Playable,
    Worn,
    Exhausted,
}

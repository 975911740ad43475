//! A card file that a table starts from, and that its games wear.

use crate::error::Result;

/// `file` is `None` for the starter deck.
pub trait Deck<G>: Sync {
    /// A line of a card file, to show people what one looks like.
    fn example_line(&self) -> &'static str;

    /// The doubts about a file that can be played.
    fn check(&self, file: &[u8]) -> Result<Vec<String>, String>;

    /// `game`, with the cards of this file.
    fn first_game(&self, game: G, file: Option<&[u8]>) -> Result<G>;

    /// The game to follow a finished one, unless the deck is exhausted.
    fn next_game(&self, finished: &G) -> Option<G>;

    /// What a person should know of the deck that a finished game leaves.
    fn wear(&self, finished: &G) -> Wear;

    /// The file, with the powers as they are in `game`.
    fn file_after(&self, game: &G, file: Option<&[u8]>) -> Option<Vec<u8>>;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wear {
    Playable,
    Worn,
    Exhausted,
}

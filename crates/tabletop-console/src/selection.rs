//! The flags that choose a game of a record, and a seat in it.

use crate::{ConsoleGame, GameOf, usage};
use anyhow::Result;
use tabletop::{Seat, record::Header};
use tabletop_text::Narrator;

/// The seat that the value of `--as` names, if it was given.
pub(crate) fn seat_named<C: ConsoleGame>(
    header: &Header<GameOf<C>>,
    word: Option<&str>,
) -> Result<Option<Seat>> {
    let Some(word) = word else { return Ok(None) };
    let seat = C::Narrator::names_in(header)?.seat(word);
    seat.map(Some).map_err(|why| usage(format!("--as: {why}")))
}

/// For a record that lacks the game that `--game-number` asks for.
pub(crate) fn no_such_game(number: Option<u64>) -> anyhow::Error {
    usage(format!("--game-number: the record has no game {}", number.unwrap_or(1)))
}

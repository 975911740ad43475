//! The flags that choose a game of a record, and a seat in it.

use crate::{ConsoleGame, GameOf, usage};
use anyhow::Result;
use tabletop::{Game, Seat, record::Header};
use tabletop_text::{Narrator, alternatives};

/// The seat that the value of `--as` names, if it was given.
pub(crate) fn seat_named<C: ConsoleGame>(
    header: &Header<GameOf<C>>,
    word: Option<&str>,
) -> Result<Option<Seat>> {
    let Some(word) = word else { return Ok(None) };
    let names = C::Narrator::names_in(header)?;
    let players = Seat::all(GameOf::<C>::SEATS).zip(header.seats.iter().flatten());
    let bots = players.filter(|(_, player)| player.to_lowercase() == word.to_lowercase());
    let bots: Vec<_> = bots.map(|(seat, _)| seat).collect();
    match (names.seat(word), &bots[..]) {
        // Only a whole name or a number counts for more than a bot's own name.
        (Ok(seat), _)
            if bots.is_empty()
                || word.parse::<u8>().is_ok()
                || names[seat].eq_ignore_ascii_case(word) =>
        {
            Ok(Some(seat))
        }
        (Err(why), []) => Err(usage(format!("--as: {why}"))),
        (_, &[seat]) => Ok(Some(seat)),
        _ => {
            let names = alternatives(bots.iter().map(|&seat| &names[seat]));
            Err(usage(format!("--as: \"{word}\" has several seats, so name {names}")))
        }
    }
}

/// For a record that lacks the game that `--game-number` asks for.
pub(crate) fn no_such_game(number: Option<u64>) -> anyhow::Error {
    usage(format!("--game-number: the record has no game {}", number.unwrap_or(1)))
}

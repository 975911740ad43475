//! Reading a record that the user names, and choosing a game and a seat in it.

use crate::{Console, ConsoleGame, GameOf, usage};
use anyhow::{Context, Result};
use std::io::{self, Read};
use std::{fs::File, path::Path};
use tabletop::record::{Header, Reader};
use tabletop::{Game, Log, Seat};
use tabletop_text::{Narrator, alternatives};

pub(crate) fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

/// Gives `visit` each game of a record, or only those with this `number`. The record is the file at
/// `path`, standard input for `-`, or `path` itself if that is a header.
pub(crate) fn each_game<C: ConsoleGame>(
    console: &Console,
    path: &Path,
    number: Option<u64>,
    mut visit: impl FnMut(Log<GameOf<C>>) -> Result<()>,
) -> Result<()> {
    let name = path.display().to_string();
    let (name, bytes): (_, Box<dyn Read>) = if is_stdin(path) {
        ("standard input", Box::new(io::stdin()))
    } else if name.starts_with("{\"") {
        ("the header", Box::new(name.as_bytes()))
    } else {
        console.check_not_an_output(path)?;
        (&name, Box::new(File::open(path).with_context(|| format!("cannot read {name}"))?))
    };
    let (mut reader, mut is_found) = (Reader::new(tabletop_files::unicode_text(bytes)), false);
    while let Some(log) = reader.next().transpose().context(name.to_owned())? {
        check_names::<C>(log.header(), reader.header_line()).context(name.to_owned())?;
        if number.is_none_or(|number| number == log.header().game_number) {
            is_found = true;
            visit(log)?;
        }
    }
    warn_if_cut(console, name, reader.cut_line());
    match number.filter(|_| !is_found) {
        Some(number) => Err(usage(format!("--game-number: the record has no game {number}"))),
        None => Ok(()),
    }
}

/// The first of those games, or the last after it that `is_better`.
pub(crate) fn one_game<C: ConsoleGame>(
    console: &Console,
    path: &Path,
    number: Option<u64>,
    is_better: impl Fn(&Log<GameOf<C>>) -> bool,
) -> Result<Log<GameOf<C>>> {
    let mut chosen = None;
    each_game::<C>(console, path, number, |log| {
        chosen = chosen.take().filter(|_| !is_better(&log)).or(Some(log));
        Ok(())
    })?;
    chosen.context("the record has no game")
}

/// The last game of the record at `path`, or on standard input for `-`.
pub fn last_game<C: ConsoleGame>(console: &Console, path: &Path) -> Result<Log<GameOf<C>>> {
    one_game::<C>(console, path, None, |_| true)
}

/// The engine takes any names, but the prompts do not.
pub(crate) fn check_names<C: ConsoleGame>(header: &Header<GameOf<C>>, line: u64) -> Result<()> {
    C::Narrator::names_in(header).map(drop).with_context(|| format!("line {line}: bad header"))
}

pub(crate) fn warn_if_cut(console: &Console, name: &str, cut_line: Option<u64>) {
    if let Some(line) = cut_line {
        console.warn(format_args!("{name}: line {line} was cut off, and is dropped"));
    }
}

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

//! Reading records from files, with errors that name the file.

use crate::{Console, ConsoleGame, GameOf};
use anyhow::{Context, Result};
use encoding_rs_io::DecodeReaderBytesBuilder;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;
use tabletop::record::{Header, Reader, Recorded, Replay};
use tabletop_text::Narrator;

pub(crate) type Source = Box<dyn BufRead>;

pub(crate) fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

/// Gives each game of the record at `path`, or on standard input for `-`, to `visit`.
pub(crate) fn each_game<C: ConsoleGame>(
    console: &Console,
    path: &Path,
    mut visit: impl FnMut(&mut Replay<GameOf<C>, Source>) -> Result<()>,
) -> Result<()> {
    let name = if is_stdin(path) { "standard input".into() } else { path.display().to_string() };
    let bytes: Box<dyn Read> = match is_stdin(path) {
        true => Box::new(io::stdin()),
        false => {
            console.check_not_an_output(path)?;
            Box::new(File::open(path).with_context(|| format!("cannot read {name}"))?)
        }
    };
    // UTF-16 is what a redirection in Windows PowerShell writes. UTF-8 passes byte for byte.
    let text = DecodeReaderBytesBuilder::new().utf8_passthru(true).build(bytes);
    let mut reader = Reader::new(Box::new(BufReader::new(text)) as Source);
    let mut read_all = || {
        while let Some(mut replay) = reader.next_game()? {
            check_names::<C>(replay.header(), replay.header_line())?;
            visit(&mut replay)?;
        }
        anyhow::Ok(())
    };
    read_all().context(name.clone())?;
    warn_if_cut(console, &name, reader.cut_line());
    Ok(())
}

/// The last game of the record at `path`, or on standard input for `-`.
pub fn last_game<C: ConsoleGame>(console: &Console, path: &Path) -> Result<Recorded<GameOf<C>>> {
    let mut last = None;
    each_game::<C>(console, path, |replay| {
        last = Some(Recorded::read(replay)?);
        Ok(())
    })?;
    last.context("the record has no game")
}

pub(crate) fn first_game<C: ConsoleGame>(
    console: &Console,
    path: &Path,
) -> Result<Recorded<GameOf<C>>> {
    let mut first = None;
    each_game::<C>(console, path, |replay| {
        if first.is_none() {
            first = Some(Recorded::read(replay)?);
        }
        Ok(())
    })?;
    first.context("the record has no game")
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

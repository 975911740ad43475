//! Reading records from files, with errors that name the file.

use crate::{Console, Narrator};
use anyhow::{Context, Result};
use encoding_rs_io::DecodeReaderBytesBuilder;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;
use tabletop::record::{Header, Reader, Replay};
use tabletop::{Move, Viewer};

pub(crate) type Source = Box<dyn BufRead>;

/// One game of a record, checked.
#[derive(Clone, Debug)]
pub struct Recorded<G: tabletop::Game> {
    /// How it began.
    pub header: Header<G>,
    /// Where it stops.
    pub game: G,
    pub(crate) moves: Vec<Move<G>>,
    pub(crate) has_result: bool,
}

pub(crate) fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

/// Gives each game to `visit`, and returns the length of the record less any cut line.
pub(crate) fn each_game<N: Narrator>(
    console: &Console,
    path: &Path,
    mut visit: impl FnMut(&mut Replay<N::Game, Source>) -> Result<()>,
) -> Result<u64> {
    let name = if is_stdin(path) { "standard input".into() } else { path.display().to_string() };
    let bytes: Box<dyn Read> = match is_stdin(path) {
        true => Box::new(io::stdin()),
        false => Box::new(File::open(path).with_context(|| format!("cannot read {name}"))?),
    };
    // UTF-16 is what a redirection in Windows PowerShell writes. UTF-8 passes byte for byte.
    let text = DecodeReaderBytesBuilder::new().utf8_passthru(true).build(bytes);
    let mut reader = Reader::new(Box::new(BufReader::new(text)) as Source);
    let mut read_all = || {
        while let Some(mut replay) = reader.next_game()? {
            let at_header = format!("line {}: bad header", replay.header_line());
            N::new(replay.header(), Viewer::Spectator, console.look()).context(at_header)?;
            visit(&mut replay)?;
        }
        anyhow::Ok(())
    };
    read_all().context(name.clone())?;
    if let Some(line) = reader.cut_line() {
        console.warn(format_args!("{name}: line {line} was cut off, and is dropped"));
    }
    Ok(reader.whole_bytes())
}

/// The last game of the record at `path`, or on standard input for `-`.
pub fn last_game<N: Narrator>(console: &Console, path: &Path) -> Result<Recorded<N::Game>> {
    last_game_and_length::<N>(console, path).map(|(recorded, _)| recorded)
}

pub(crate) fn last_game_and_length<N: Narrator>(
    console: &Console,
    path: &Path,
) -> Result<(Recorded<N::Game>, u64)> {
    let mut last = None;
    let length = each_game::<N>(console, path, |replay| {
        let mut moves = Vec::new();
        while let Some(step) = replay.next_step()? {
            moves.push(step.played);
        }
        let (header, game) = (replay.header().clone(), replay.game().clone());
        last = Some(Recorded { header, game, moves, has_result: replay.has_result() });
        Ok(())
    })?;
    Ok((last.context("the record has no game")?, length))
}

/// How the record's first game began. Its moves do not matter.
pub(crate) fn first_header<N: Narrator>(console: &Console, path: &Path) -> Result<Header<N::Game>> {
    let mut first = None;
    each_game::<N>(console, path, |replay| {
        first.get_or_insert_with(|| replay.header().clone());
        Ok(())
    })?;
    first.context("the record has no game")
}

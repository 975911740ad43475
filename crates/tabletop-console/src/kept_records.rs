//! The records that are kept without being asked for, in the user's state folder.

use crate::ConsoleGame;
use anyhow::{Context, Result};
use std::fs::{self, DirBuilder, File};
use std::io::{BufReader, ErrorKind};
use std::path::{Path, PathBuf};
use tabletop::Move;
use tabletop::record::{Header, Reader, RecordError, Recordable, Writer};
use tabletop_session::HUMAN;

const MOST_KEPT: usize = 20;

/// The program's own folder. `TABLETOP_STATE_HOME` moves it on every platform.
fn state_folder(program: &str) -> Result<PathBuf> {
    if let Some(home) = std::env::var_os("TABLETOP_STATE_HOME").filter(|home| !home.is_empty()) {
        return Ok(Path::new(&home).join(program));
    }
    let folders =
        directories::ProjectDirs::from("", "", program).context("there is no home folder")?;
    Ok(folders.state_dir().unwrap_or(folders.data_local_dir()).into())
}

fn records_folder(program: &str) -> Result<PathBuf> {
    Ok(state_folder(program)?.join("records"))
}

/// Records hold secrets, so a new folder is for its owner alone.
fn create_folder(folder: &Path) -> Result<()> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder).with_context(|| folder.display().to_string())
}

/// Each numbered record in the folder, from the one played last. Other files are not ours.
fn numbered(folder: &Path) -> Vec<(u32, PathBuf)> {
    let record = |entry: fs::DirEntry| {
        let number: u32 = entry.file_name().to_str()?.strip_suffix(".jsonl")?.parse().ok()?;
        let metadata = entry.metadata().ok().filter(fs::Metadata::is_file)?;
        Some((metadata.modified().ok(), number, entry.path()))
    };
    let mut records: Vec<_> =
        fs::read_dir(folder).into_iter().flatten().flatten().filter_map(record).collect();
    records.sort();
    records.into_iter().rev().map(|(_, number, path)| (number, path)).collect()
}

/// The records in which a person made a move, from the one played last. An empty or cut-off one
/// is not worth resuming, and must not push out one that is.
fn played<C: ConsoleGame>(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let has_a_persons_move = |file: File| -> Result<bool, RecordError> {
        let mut reader = Reader::<C::Game, _>::new(BufReader::new(file));
        while let Some(mut replay) = reader.next_game()? {
            let players = replay.header().seats.clone();
            while let Some(step) = replay.next_step()? {
                if let (Move::Seat(seat, _), Some(players)) = (step.played, &players)
                    && players[seat] == HUMAN
                {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    };
    numbered(folder).into_iter().map(|(_, path)| path).filter(move |path| {
        File::open(path).is_ok_and(|file| has_a_persons_move(file).unwrap_or(false))
    })
}

pub(crate) fn latest<C: ConsoleGame>() -> Result<PathBuf> {
    let folder = records_folder(C::PROGRAM)?;
    let latest = played::<C>(&folder).next();
    latest.with_context(|| {
        format!("no game has been kept in {} yet: play one, or name a record", folder.display())
    })
}

/// A new, empty record.
pub(crate) fn create(program: &str) -> Result<PathBuf> {
    let folder = records_folder(program)?;
    create_folder(&folder)?;
    let mut number = numbered(&folder).iter().map(|&(number, _)| number).max().unwrap_or(0);
    loop {
        number = number.wrapping_add(1);
        let path = folder.join(format!("{number:06}.jsonl"));
        match File::create_new(&path) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
            Err(error) => return Err(error).context(path.display().to_string()),
            Ok(_) => return Ok(path),
        }
    }
}

/// Removes all but the latest records. One that is being played, or cannot be removed, stays.
pub(crate) fn prune<C: ConsoleGame>() {
    let Ok(folder) = records_folder(C::PROGRAM) else { return };
    for old in played::<C>(&folder).skip(MOST_KEPT) {
        if File::open(&old).is_ok_and(|file| file.try_lock().is_ok()) {
            _ = fs::remove_file(old);
        }
    }
}

/// Keeps the header of a game in which a bot failed, in place of the last such.
pub(crate) fn keep_failure(program: &str, header: &Header<impl Recordable>) -> Result<PathBuf> {
    let folder = state_folder(program)?;
    create_folder(&folder)?;
    let path = folder.join("last-failure.jsonl");
    Writer::new(File::create(&path)?).header(header)?;
    Ok(path)
}

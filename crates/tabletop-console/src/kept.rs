//! The user's state folder, and the records that are kept there without being asked for.

use crate::{ConsoleGame, GameOf};
use anyhow::{Context, Result};
use std::fs::{self, File};
use std::hash::Hasher;
use std::io::{BufReader, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use tabletop::{Game, Log, record::Reader};
use tabletop_session::people_in;

const MOST_KEPT: usize = 20;

/// A kept record, which has the games of one run or more.
pub(crate) struct KeptRecord<G: Game> {
    pub(crate) number: u32,
    pub(crate) modified: Option<SystemTime>,
    /// As many as can be read.
    pub(crate) games: Vec<Log<G>>,
    pub(crate) path: PathBuf,
}

fn records_folder(program: &str) -> Result<PathBuf> {
    Ok(state_folder(program)?.join("records"))
}

/// Each numbered record in the folder, from the one played last. Other files are not ours.
fn numbered(folder: &Path) -> Vec<(Option<SystemTime>, u32, PathBuf)> {
    let record = |entry: fs::DirEntry| {
        let number: u32 = entry.file_name().to_str()?.strip_suffix(".jsonl")?.parse().ok()?;
        let metadata = entry.metadata().ok().filter(fs::Metadata::is_file)?;
        Some((metadata.modified().ok(), number, entry.path()))
    };
    let mut records: Vec<_> =
        fs::read_dir(folder).into_iter().flatten().flatten().filter_map(record).collect();
    records.sort_by(|a, b| b.cmp(a));
    records
}

/// The records in which a person made a move, from the one played last. An empty or cut-off one
/// is not worth resuming, and must not push out one that is.
fn played<C: ConsoleGame>(folder: &Path) -> impl Iterator<Item = KeptRecord<GameOf<C>>> + use<C> {
    numbered(folder).into_iter().filter_map(|(modified, number, path)| {
        let reader = Reader::<GameOf<C>, _>::new(BufReader::new(File::open(&path).ok()?));
        let (mut games, mut was_played) = (Vec::new(), false);
        for read in reader {
            // Damage may follow a person's moves. Resuming or replaying the record will name it.
            was_played |= read.as_ref().map_or_else(|error| error.line > 1, has_a_persons_move);
            games.extend(read);
        }
        was_played.then_some(KeptRecord { number, modified, games, path })
    })
}

pub(crate) fn has_a_persons_move<G: Game>(log: &Log<G>) -> bool {
    people_in(log.header()).any(|person| log.moves().any(|played| played.seat() == Some(person)))
}

/// Every kept record, from the one played last.
pub(crate) fn all<C: ConsoleGame>() -> Result<Vec<KeptRecord<GameOf<C>>>> {
    Ok(played::<C>(&records_folder(C::PROGRAM)?).collect())
}

/// The number of the kept record that the user means by `given`. A file of that name comes first.
fn number_in(given: &Path) -> Option<u32> {
    given.to_str()?.parse().ok().filter(|_| !given.exists())
}

/// The record that the user means: a file, the kept one of a number, or else the latest kept.
pub(crate) fn find<C: ConsoleGame>(given: Option<&Path>) -> Result<PathBuf> {
    let number = match given.map(|path| (path, number_in(path))) {
        Some((path, None)) => return Ok(path.into()),
        Some((_, number)) => number,
        None => None,
    };
    let (folder, program) = (records_folder(C::PROGRAM)?, C::PROGRAM);
    let found =
        played::<C>(&folder).find(|record| number.is_none_or(|number| number == record.number));
    found.map(|record| record.path).with_context(|| match number {
        Some(number) => {
            format!("there is no file or kept game {number}: `{program} games` lists the kept ones")
        }
        None => {
            format!("no game has been kept in {} yet: play one, or name a record", folder.display())
        }
    })
}

/// A new, empty record.
pub(crate) fn create(program: &str) -> Result<PathBuf> {
    let folder = records_folder(program)?;
    create_folder(&folder)?;
    let mut number = numbered(&folder).iter().map(|&(_, number, _)| number).max().unwrap_or(0);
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

/// The records that are too old to keep.
pub(crate) fn surplus<C: ConsoleGame>() -> Result<impl Iterator<Item = KeptRecord<GameOf<C>>>> {
    Ok(played::<C>(&records_folder(C::PROGRAM)?).skip(MOST_KEPT))
}

/// Keeps a record that has only a header. Its name is its hash, so no other ever takes its place.
pub(crate) fn keep_start(program: &str, header: &str) -> Result<PathBuf> {
    let (folder, mut hasher) = (state_folder(program)?.join("starts"), fnv::FnvHasher::default());
    hasher.write(header.as_bytes());
    create_folder(&folder)?;
    let path = std::path::absolute(folder.join(format!("{:016x}.jsonl", hasher.finish())))?;
    if !fs::read(&path).is_ok_and(|kept| kept == header.as_bytes()) {
        fs::write(&path, header)?;
    }
    Ok(path)
}

/// The program's own folder. `TABLETOP_STATE_HOME` moves it on every platform.
pub(crate) fn state_folder(program: &str) -> Result<PathBuf> {
    if let Some(home) = std::env::var_os("TABLETOP_STATE_HOME").filter(|home| !home.is_empty()) {
        return Ok(Path::new(&home).join(program));
    }
    let folders =
        directories::ProjectDirs::from("", "", program).context("there is no home folder")?;
    Ok(folders.state_dir().unwrap_or(folders.data_local_dir()).into())
}

/// Records hold secrets, so a new folder is for its owner alone.
pub(crate) fn create_folder(folder: &Path) -> Result<()> {
    tabletop_files::create_private_folder(folder).with_context(|| folder.display().to_string())
}

//! An entry's own folder in a league's. It names no other entry and holds no seed, so it can be given
//! to its author.

use crate::{entry::Entry, failure::Failure};
use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use tabletop_files::{FileError, failed};

pub(crate) const ENTRIES: &str = "entries";
pub(crate) const PAGE: &str = "index.html";
pub(crate) const MARKS: &str = "marks.json";

const MOST_NOTE_BYTES: u64 = 64 << 10;
const FORFEITS_KEPT: u32 = 5;
/// Windows keeps these names for devices.
const DEVICES: [&str; 6] = ["con", "prn", "aux", "nul", "com", "lpt"];

/// Where an entry's standard error and first forfeits go. They are only evidence, so a failure to
/// write them does not stop the league.
#[derive(Clone, Debug)]
pub(crate) struct EntryFolder {
    pub(crate) path: PathBuf,
}

/// The files that are kept of one forfeit. One that came before any game has only its cause.
pub(crate) struct ForfeitFiles {
    /// A line with the cause, then an empty one, and then the end of the bot's standard error.
    pub(crate) cause: PathBuf,
    pub(crate) record: PathBuf,
    pub(crate) input: PathBuf,
}

/// Gives each entry that has no folder yet a name for one, which is safe on any system.
pub(crate) fn name_folders(entries: &mut [Entry]) {
    let mut used = BTreeSet::from_iter(entries.iter().map(|entry| entry.folder.to_lowercase()));
    let is_device =
        |name: &str| DEVICES.contains(&name.to_lowercase().trim_end_matches(char::is_numeric));
    for Entry { folder, label, .. } in entries.iter_mut().filter(|entry| entry.folder.is_empty()) {
        *folder = safe_name(label);
        while folder.is_empty() || is_device(folder) || !used.insert(folder.to_lowercase()) {
            folder.push('_');
        }
    }
}

fn safe_name(name: &str) -> String {
    name.chars().take(50).map(|c| if c.is_alphanumeric() || c == '-' { c } else { '_' }).collect()
}

impl EntryFolder {
    pub(crate) fn create(league: &Path, entry: &Entry) -> Result<Self, FileError> {
        let path = league.join(ENTRIES).join(&entry.folder);
        fs::create_dir_all(&path).map_err(failed("create", &path))?;
        Ok(Self { path })
    }

    /// For an entry that is to be tried again.
    pub(crate) fn clear(&self) -> Result<(), FileError> {
        let cleared = fs::remove_dir_all(&self.path).and_then(|()| fs::create_dir(&self.path));
        cleared.map_err(failed("clear", &self.path))
    }

    /// Appends what it is given to the entry's `stderr.txt`, until that is full.
    pub(crate) fn notes(&self) -> impl FnMut(&[u8]) + Send + use<> {
        let (path, mut is_full) = (self.path.join("stderr.txt"), false);
        move |bytes| {
            let append = || {
                let mut file = File::options().append(true).create(true).open(&path)?;
                let room = MOST_NOTE_BYTES.saturating_sub(file.metadata()?.len()) as usize;
                file.write_all(&bytes[..room.min(bytes.len())])?;
                io::Result::Ok(room <= bytes.len())
            };
            is_full = is_full || append().unwrap_or(true);
        }
    }

    /// Keeps it if it is among the first few, with its game's record and the bot's input.
    pub(crate) fn keep_forfeit(
        &self,
        Failure { cause, words, .. }: &Failure,
        game: Option<(&str, &[u8])>,
    ) {
        let Some(files) = self.forfeits().find(|files| File::create_new(&files.cause).is_ok())
        else {
            return;
        };
        _ = fs::write(files.cause, format!("The bot {cause}\n\n{words}"));
        if let Some((record, input)) = game {
            _ = fs::write(files.record, record).and(fs::write(files.input, input));
        }
    }

    pub(crate) fn forfeits(&self) -> impl Iterator<Item = ForfeitFiles> {
        (1..=FORFEITS_KEPT).map(|number| ForfeitFiles {
            cause: self.path.join(format!("forfeit-{number}.txt")),
            record: self.path.join(format!("forfeit-{number}.jsonl")),
            input: self.path.join(format!("input-{number}.txt")),
        })
    }
}

//! An entry's own folder in a league's. It names no other entry, so it can be given to its author.

use crate::error::LeagueError;
use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use tabletop_files::failed;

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
    pub(crate) name: String,
    pub(crate) path: PathBuf,
}

impl EntryFolder {
    /// A folder for each entry, under a name that is safe on any system.
    pub(crate) fn create_all<'a>(
        names: impl Iterator<Item = &'a str>,
        league: &Path,
    ) -> Result<Vec<Self>, LeagueError> {
        let mut used = BTreeSet::new();
        let create = |name: &str| {
            let safe = |c: char| if c.is_alphanumeric() || c == '-' { c } else { '_' };
            let mut name: String = name.chars().take(50).map(safe).collect();
            let is_device = |name: &str| {
                DEVICES.contains(&name.to_lowercase().trim_end_matches(char::is_numeric))
            };
            while name.is_empty() || is_device(&name) || !used.insert(name.to_lowercase()) {
                name.push('_');
            }
            let path = league.join("entries").join(&name);
            fs::create_dir_all(&path).map_err(failed("create", &path))?;
            Ok(Self { name, path })
        };
        names.map(create).collect()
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

    /// Keeps it if it is among the first few. One that came before any game has no record.
    pub(crate) fn keep_forfeit(&self, cause: &str, record: Option<String>) {
        let free =
            self.forfeit_files().find_map(|path| Some((File::create_new(&path).ok()?, path)));
        if let Some((mut file, path)) = free {
            _ = file.write_all(cause.as_bytes());
            _ = record.map(|record| fs::write(path.with_extension("jsonl"), record));
        }
    }

    pub(crate) fn forfeit_files(&self) -> impl Iterator<Item = PathBuf> {
        (1..=FORFEITS_KEPT).map(|number| self.path.join(format!("forfeit-{number}.txt")))
    }

    /// For an entry that is to be tried again.
    pub(crate) fn forget_forfeits(&self) {
        let files = self.forfeit_files().flat_map(|path| [path.with_extension("jsonl"), path]);
        files.chain([self.path.join(MARKS)]).for_each(|path| _ = fs::remove_file(path));
    }
}

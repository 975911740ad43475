//! The files in a league's folder.

use crate::{entry_folder::ENTRIES, error::LeagueError, files::files_under, games_file::GamesFile};
use serde::{Serialize, de::DeserializeOwned};
use std::path::{Path, PathBuf};
use std::{fs, io::ErrorKind};
use tabletop_files::{FileError, failed};

pub(crate) const DESCRIPTION: &str = "league.json";
pub(crate) const TRIALS: &str = "trials.json";
pub(crate) const STANDINGS: &str = "standings.csv";
pub(crate) const MARKS: &str = "marks.csv";
pub(crate) const FEEDBACK: &str = "feedback.zip";
pub(crate) const REPORT: &str = "report.html";
const GAMES: &str = "games.jsonl";
const RESULTS: [&str; 5] = [TRIALS, STANDINGS, MARKS, FEEDBACK, REPORT];

/// A folder that no other league is using.
pub(crate) struct Folder {
    pub(crate) path: PathBuf,
    pub(crate) games: GamesFile,
    /// Where this run has copied the results that it replaces.
    pub(crate) earlier: Option<PathBuf>,
}

impl Folder {
    pub(crate) fn open(path: &Path) -> Result<Self, LeagueError> {
        let has = |name: &&str| path.join(name).metadata().is_ok_and(|file| file.len() > 0);
        if let Some(name) =
            RESULTS.into_iter().chain([GAMES]).find(has).filter(|_| !has(&DESCRIPTION))
        {
            let difference = format!("it has a {name}, but no {DESCRIPTION}");
            return Err(LeagueError::Changed { folder: path.into(), difference });
        }
        fs::create_dir_all(path).map_err(failed("create", path))?;
        Ok(Self { path: path.into(), games: GamesFile::open(&path.join(GAMES))?, earlier: None })
    }

    /// Copies the whole league to a new folder in `earlier`, unless this run has already.
    pub(crate) fn back_up(&mut self) -> Result<(), FileError> {
        if self.earlier.is_some() {
            return Ok(());
        }
        let mut names = (1..).map(|number| self.path.join("earlier").join(number.to_string()));
        let earlier = self.earlier.insert(names.find(|name| !name.exists()).unwrap_or_default());
        let names = RESULTS.into_iter().chain([DESCRIPTION, ENTRIES]);
        for file in names.flat_map(|name| files_under(&self.path.join(name))) {
            let copy = earlier.join(file.strip_prefix(&self.path).unwrap_or(&file));
            let made = fs::create_dir_all(copy.parent().unwrap_or(earlier));
            made.and_then(|()| fs::copy(&file, &copy)).map_err(failed("write", &copy))?;
        }
        self.games.copy_to(&earlier.join(GAMES))
    }
}

pub(crate) fn holds_a_league(path: &Path) -> bool {
    path.join(DESCRIPTION).exists()
}

/// The file's content, or `None` if there is no such file.
pub(crate) fn read_json<T: DeserializeOwned>(path: &Path) -> Result<Option<T>, FileError> {
    match fs::read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        read => {
            read.and_then(|bytes| Ok(serde_json::from_slice(&bytes)?)).map_err(failed("read", path))
        }
    }
}

pub(crate) fn write_json(path: &Path, value: &impl Serialize) -> Result<(), FileError> {
    replace(path, format!("{:#}\n", serde_json::json!(value)).as_bytes())
}

/// Writes a whole file, so that a kill leaves the old one or the new.
pub(crate) fn replace(path: &Path, content: &[u8]) -> Result<(), FileError> {
    let temporary = path.with_extension("tmp");
    let written = fs::write(&temporary, content).and_then(|()| fs::rename(&temporary, path));
    written.map_err(failed("write", path))
}

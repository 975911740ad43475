//! `games.jsonl`: a line for each game, from which everything else can be worked out.

use crate::error::LeagueError;
use serde::{Deserialize, Serialize};
use std::fs::{File, TryLockError};
use std::io::{self, BufRead, BufReader, Read, Seek, Write};
use std::path::{Path, PathBuf};
use tabletop_files::{FileError, LockableFile, failed};

const LONGEST_LINE: u64 = 64 << 10;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct GameLine {
    /// The game number that, with the league's seed, gives the deal and the dice.
    pub(crate) deal: u64,
    /// How many seats everyone has moved on since the first game of this fixture.
    pub(crate) rotation: usize,
    /// By seat, the entries' names.
    pub(crate) seats: Vec<String>,
    /// The seat that is credited with the win.
    pub(crate) winner: Option<usize>,
    pub(crate) rounds: u32,
    pub(crate) decisions: u64,
    /// By seat, how many moves were timed, and the microseconds that they took in all.
    pub(crate) timed: Vec<[u64; 2]>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) forfeits: Vec<Fault>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Fault {
    pub(crate) seat: usize,
    pub(crate) cause: String,
    pub(crate) timed_out: bool,
}

/// The file, which is locked so that no second league can append to it.
pub(crate) struct GamesFile {
    path: PathBuf,
    file: LockableFile,
}

impl GamesFile {
    pub(crate) fn open(path: &Path) -> Result<Self, LeagueError> {
        let file = File::options().read(true).write(true).create(true).truncate(false).open(path);
        let file = LockableFile(file.map_err(failed("write", path))?);
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => {
                Err(failed("write", path)(io::Error::other("another league is using it")).into())
            }
            _ => Ok(Self { path: path.into(), file }),
        }
    }

    /// Gives each game from the first to `take`, which may refuse it. A last line that a crash cut off is removed.
    pub(crate) fn read(
        &mut self,
        mut take: impl FnMut(GameLine) -> Result<(), String>,
    ) -> Result<(), LeagueError> {
        self.file.0.rewind().map_err(failed("read", &self.path))?;
        let (mut reader, mut text, mut whole_bytes) = (BufReader::new(&*self.file), Vec::new(), 0);
        for line in 1.. {
            text.clear();
            let length = (&mut reader).take(LONGEST_LINE).read_until(b'\n', &mut text);
            let length = length.map_err(failed("read", &self.path))? as u64;
            if !text.ends_with(b"\n") && length < LONGEST_LINE {
                break;
            }
            whole_bytes += length;
            let json = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&text).trim_ascii();
            if !json.is_empty() {
                let taken = serde_json::from_slice(json)
                    .map_err(|why| format!("it is not a game: {why}"))
                    .and_then(&mut take);
                taken.map_err(|why| LeagueError::BadLine { path: self.path.clone(), line, why })?;
            }
        }
        let end = io::SeekFrom::Start(whole_bytes);
        let mended = self.file.set_len(whole_bytes).and_then(|()| self.file.0.seek(end));
        Ok(mended.map(drop).map_err(failed("write", &self.path))?)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.file.metadata().is_ok_and(|file| file.len() == 0)
    }

    /// On Windows, only the handle that has locked a file can read it.
    pub(crate) fn copy_to(&mut self, path: &Path) -> Result<(), FileError> {
        let copy = self.file.0.rewind().and_then(|()| File::create_new(path));
        copy.and_then(|mut copy| io::copy(&mut self.file.0, &mut copy))
            .map(drop)
            .map_err(failed("write", path))
    }

    pub(crate) fn clear(&mut self) -> Result<(), FileError> {
        self.file
            .0
            .rewind()
            .and_then(|()| self.file.set_len(0))
            .map_err(failed("write", &self.path))
    }

    pub(crate) fn append(&mut self, game: &GameLine) -> Result<(), FileError> {
        let line = serde_json::to_string(game).expect("a game is always JSON") + "\n";
        self.file.0.write_all(line.as_bytes()).map_err(failed("write", &self.path))
    }
}

//! Why a league could not be run.

use std::path::PathBuf;
use tabletop::text::excerpt;
use tabletop_files::{FileError, printable};

/// Why a league could not be run. Its text is safe to print.
#[derive(Debug, thiserror::Error)]
pub enum LeagueError {
    #[error(transparent)]
    Io(#[from] FileError),
    /// A roster, or a file of an earlier run, has a line that is wrong.
    #[error("{}: line {line}: {}", printable(.path), excerpt(.why, 300))]
    BadLine {
        path: PathBuf,
        /// Counted from 1.
        line: u64,
        why: String,
    },
    #[error("{} holds the results of a league; name the hand-ins instead", printable(.0))]
    NotHandIns(PathBuf),
    #[error("a table needs {seats} entries, but the league has {entries}")]
    TooFew {
        entries: usize,
        /// How many a table needs.
        seats: usize,
    },
    #[error("a league may have {most} entries at most")]
    TooMany { most: usize },
    #[error("two entries are called \"{0}\"")]
    SameName(String),
    /// The roster has no built-in bot of this name.
    #[error(transparent)]
    UnknownBot(#[from] tabletop::UnknownBot),
    /// The folder holds a league that differs from this one.
    #[error("{} holds another league: {}", printable(.folder), excerpt(.difference, 300))]
    Changed { folder: PathBuf, difference: String },
    /// The same, where [`update`](crate::League::update) would take the change in.
    #[error("{} holds another league: {}", printable(.folder), excerpt(.difference, 300))]
    OtherHandIns { folder: PathBuf, difference: String },
    /// This machine could not run a program, for this reason. No entry is blamed for it.
    #[error("this machine could not start a bot: {}", excerpt(.0, 300))]
    Breakdown(String),
}

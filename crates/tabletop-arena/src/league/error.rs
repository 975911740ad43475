//! Why a league could not be run.

use std::io;
use std::path::{Path, PathBuf};
use tabletop::text::excerpt;
use tabletop_files::printable;

/// Why a league could not be run. Its text is safe to print.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LeagueError {
    /// A file or folder could not be used.
    #[error("cannot {action} {}: {cause}", printable(.path))]
    Io {
        /// What was tried, such as `read`.
        action: &'static str,
        /// The file or folder.
        path: PathBuf,
        /// The reason.
        cause: io::Error,
    },
    /// A roster, or a file of an earlier run, has a line that is wrong.
    #[error("{}: line {line}: {}", printable(.path), excerpt(.why, 300))]
    BadLine {
        /// The file.
        path: PathBuf,
        /// Counted from 1.
        line: u64,
        /// What is wrong with it.
        why: String,
    },
    /// There are not enough entries to fill one table.
    #[error("a table needs {seats} entries, but the league has {entries}")]
    TooFew {
        /// How many there are.
        entries: usize,
        /// How many a table needs.
        seats: usize,
    },
    /// There are too many entries.
    #[error("a league may have {most} entries at most")]
    TooMany {
        /// The limit.
        most: usize,
    },
    /// Two entries have this name, ignoring case.
    #[error("two entries are called \"{0}\"")]
    SameName(String),
    /// The roster has no built-in bot of this name.
    #[error(transparent)]
    UnknownBot(#[from] tabletop::UnknownBot),
    /// The folder holds a league that differs from this one.
    #[error("{} holds another league: {}", printable(.folder), excerpt(.difference, 300))]
    Changed {
        /// The folder.
        folder: PathBuf,
        /// The first thing that differs.
        difference: String,
    },
    /// This machine could not start a program, for this reason. No entry is blamed for it.
    #[error("this machine could not start a bot: {}", excerpt(.0, 300))]
    Breakdown(String),
}

/// Makes an error of the system's reason.
pub(super) fn failed(action: &'static str, path: &Path) -> impl FnOnce(io::Error) -> LeagueError {
    move |cause| LeagueError::Io { action, path: path.into(), cause }
}

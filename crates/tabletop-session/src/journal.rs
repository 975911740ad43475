//! A record on disk that is written as the games go.

use crate::RecordedSeries;
use std::fs::{File, OpenOptions, TryLockError};
use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use tabletop::{Log, record::RecordError, record::Recordable};
use tabletop_files::{FileError, LockableFile, failed, open_regular, printable};

/// A record file that follows the [`Log`] of each game of a series. On Unix it is locked until this is dropped, as two
/// programs that appended to it would garble it.
///
/// ```
/// use marble_core::MarbleMaster;
/// use tabletop_session::{Journal, Seating, Session};
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("game.jsonl");
/// let seating = Seating::new(marble_bots::roster(), ["greedy"; 4])?;
/// let mut session = Session::new(MarbleMaster::default(), 42, seating);
/// let mut journal = Journal::create(&path)?;
/// while session.advance()?.is_some() {
///     journal.update(session.log())?;
/// }
/// journal.finish_game(session.log())?;
/// assert_eq!(std::fs::read_to_string(&path)?, session.log().record());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Journal {
    path: PathBuf,
    file: LockableFile,
    written: Written,
    /// Where the whole lines of a reopened record end, until its end has been checked.
    unchecked_end: Option<u64>,
}

/// How much of a game the file has.
#[derive(Clone, Copy, Debug, Default)]
struct Written {
    game_number: u64,
    /// The header and the moves.
    lines: usize,
    result: bool,
}

/// Why a record file could not be used. Its text is safe to print.
#[derive(Debug, thiserror::Error)]
pub enum JournalError {
    #[error(transparent)]
    Io(#[from] FileError),
    /// A new record would go over this file's content.
    #[error("{} already has content", printable(.0))]
    NotEmpty(PathBuf),
    #[error("the record {} is in use by another game", printable(.0))]
    InUse(PathBuf),
    /// The file is not a good record.
    #[error("{}: {error}", printable(.path))]
    Invalid { path: PathBuf, error: RecordError },
}

impl Journal {
    /// Begins a record in a file that is new or empty.
    ///
    /// It fails if the file cannot be written, has content, or is in use.
    pub fn create(path: impl AsRef<Path>) -> Result<Self, JournalError> {
        let path = path.as_ref();
        let opened = OpenOptions::new().append(true).create(true).open(path);
        let journal = Self::locked(path, opened.map_err(failed(WRITE, path))?)?;
        match journal.file.metadata().map_err(failed(WRITE, path))?.len() {
            0 => Ok(journal),
            _ => Err(JournalError::NotEmpty(path.into())),
        }
    }

    /// Reads a record, to go on with its last game. Catch a session up with that game's moves
    /// before the first [`update`](Self::update).
    ///
    /// It fails if the file cannot be written, is in use, or is not a good record in UTF-8.
    pub fn reopen<G: Recordable>(
        path: impl AsRef<Path>,
    ) -> Result<(Self, RecordedSeries<G>), JournalError> {
        let path = path.as_ref();
        // Locked before it is read, so that it cannot grow in between.
        let mut journal =
            Self::locked(path, open_to_append(path).map_err(failed("resume", path))?)?;
        let series = RecordedSeries::<G>::read(BufReader::new(&*journal.file))
            .map_err(|error| JournalError::Invalid { path: path.into(), error })?;
        let (game_number, lines) = (series.last.header().game_number, 1 + series.last.move_count());
        journal.written = Written { game_number, lines, result: series.has_result };
        journal.unchecked_end = Some(series.whole_bytes);
        Ok((journal, series))
    }

    /// A lock on Windows would also shut readers out, so there the record goes without.
    fn locked(path: &Path, file: File) -> Result<Self, JournalError> {
        let lockable = cfg!(unix) && file.metadata().is_ok_and(|metadata| metadata.is_file());
        if lockable && matches!(file.try_lock(), Err(TryLockError::WouldBlock)) {
            return Err(JournalError::InUse(path.into()));
        }
        let file = LockableFile(file);
        Ok(Self { path: path.into(), file, written: Written::default(), unchecked_end: None })
    }

    /// The file.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Appends the header and the moves that the file does not have yet.
    ///
    /// It fails if the file cannot be written.
    pub fn update<G: Recordable>(&mut self, log: &Log<G>) -> Result<(), JournalError> {
        let game_number = log.header().game_number;
        if game_number != self.written.game_number {
            self.written = Written { game_number, ..Written::default() };
        }
        self.append(&log.record_lines(self.written.lines).collect::<String>())?;
        self.written.lines = self.written.lines.max(1 + log.move_count());
        Ok(())
    }

    /// Appends the result, if the game is over. Call it after saving whatever outlasts the game:
    /// a record with its result then shows that this was done.
    ///
    /// It fails if the file cannot be written.
    pub fn finish_game<G: Recordable>(&mut self, log: &Log<G>) -> Result<(), JournalError> {
        self.update(log)?;
        if let Some(result) = log.result_line().filter(|_| !self.written.result) {
            self.append(&result)?;
            self.written.result = true;
        }
        Ok(())
    }

    fn append(&mut self, lines: &str) -> Result<(), JournalError> {
        let mended = self.unchecked_end.take().map_or(Ok(()), |end| mend(&self.file, end));
        let written = mended.and_then(|()| self.file.0.write_all(lines.as_bytes()));
        Ok(written.map_err(failed(WRITE, &self.path))?)
    }
}

const WRITE: &str = "write the record";

fn open_to_append(path: &Path) -> io::Result<File> {
    let mut file = open_regular(path, OpenOptions::new().read(true).write(true))?;
    let mut start = Vec::new();
    (&file).take(2).read_to_end(&mut start)?;
    if matches!(start[..], [0xff, 0xfe] | [0xfe, 0xff] | [b'{', 0] | [0, b'{']) {
        return Err(io::Error::other("it is in UTF-16: save it as UTF-8 first"));
    }
    file.rewind().map(|()| file)
}

/// Drops a line that was cut off after `end`, and ends the last whole one if it was not ended. A
/// record that needs neither is not touched.
fn mend(mut file: &File, end: u64) -> io::Result<()> {
    if file.metadata()?.len() != end {
        file.set_len(end)?;
    }
    file.seek(SeekFrom::End(-1))?;
    let mut last = [0];
    file.read_exact(&mut last)?;
    if last == *b"\n" { Ok(()) } else { file.write_all(b"\n") }
}

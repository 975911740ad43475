//! The files of `sim --csv` and `--rounds-csv`.

use super::rows::{CsvColumns, FIRST_COLUMNS, heading, round_heading};
use crate::record_file::is_stdin;
use crate::{Console, SimFlags, usage};
use anyhow::{Context, Result, bail};
use std::fs::{File, TryLockError};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, Mutex, PoisonError};
use tabletop::record::Recordable;
use tabletop_arena::spreadsheet::BYTE_ORDER_MARK;

/// The file of games, and the file of rounds.
pub(super) struct Sheets {
    files: [Option<Mutex<Sheet>>; 2],
    pub(super) first_game: u64,
    /// Stops the run.
    stopping: Arc<AtomicBool>,
}

struct Sheet {
    path: PathBuf,
    /// Or the first error, after which nothing more is written.
    file: io::Result<BufWriter<File>>,
}

impl Sheets {
    /// The files that the flags ask for, with their headers. `None` if they ask for neither.
    pub(super) fn create<N>(
        console: &Console,
        flags: &SimFlags,
        game: &impl Recordable,
        entries: &[String],
        own: &CsvColumns<N>,
    ) -> Result<Option<Self>> {
        flags.outputs().try_for_each(|path| check_replaceable(console, path))?;
        // Only Excel wants the mark, and only for accents. It gets in the way of other tools.
        let is_ascii =
            entries.concat().is_ascii() && serde_json::to_string(&game.setup())?.is_ascii();
        let mark = if is_ascii { "" } else { BYTE_ORDER_MARK };
        let create = |path: &Option<PathBuf>, heading: String| -> Result<_> {
            let Some(path) = path else { return Ok(None) };
            let file = create_sheet(path)?;
            let mut sheet = Sheet { path: path.clone(), file: Ok(BufWriter::new(file)) };
            sheet.write(&format!("{mark}{heading}"));
            Ok(Some(Mutex::new(sheet)))
        };
        let games = create(
            &flags.csv,
            heading(&[&["entry", "seat"], own.of_a_game, &["result", "rounds"]]),
        )?;
        if let (Some(games), Some(rounds)) = (&flags.csv, &flags.rounds_csv)
            && rounds.is_file()
            && same_file::is_same_file(games, rounds).unwrap_or(false)
        {
            return Err(usage("--csv and --rounds-csv must be different files"));
        }
        let rounds = create(&flags.rounds_csv, round_heading(own))?;
        let files = [games, rounds];
        let first_game = flags.table.game_number.unwrap_or(1);
        let stopping = Arc::clone(&console.signals.stopping);
        Ok(files.iter().any(Option::is_some).then_some(Self { files, first_game, stopping }))
    }

    pub(super) fn has(&self, file: usize) -> bool {
        self.files[file].is_some()
    }

    pub(super) fn write(&self, file: usize, text: &str) {
        if let Some(sheet) = &self.files[file] {
            let mut sheet = sheet.lock().unwrap_or_else(PoisonError::into_inner);
            sheet.write(text);
            self.stopping.fetch_or(sheet.file.is_err(), SeqCst);
        }
    }

    pub(super) fn close(self) -> Result<()> {
        for sheet in self.files.into_iter().flatten() {
            let Sheet { path, file } = sheet.into_inner().unwrap_or_else(PoisonError::into_inner);
            file.and_then(|mut file| file.flush())
                .with_context(|| format!("cannot write {}", path.display()))?;
        }
        Ok(())
    }
}

impl Sheet {
    fn write(&mut self, text: &str) {
        if let Ok(Err(error)) = self.file.as_mut().map(|file| file.write_all(text.as_bytes())) {
            self.file = Err(error);
        }
    }
}

/// An empty file, which no other run can write to while it is open.
pub(crate) fn create_sheet(path: &Path) -> Result<File> {
    let create = || {
        let file = File::options().write(true).create(true).truncate(false).open(path)?;
        if file.metadata()?.is_file() {
            if let Err(TryLockError::WouldBlock) = file.try_lock() {
                return Err(io::Error::other("another run is writing to it"));
            }
            file.set_len(0)?;
        }
        Ok(file)
    };
    create().with_context(|| format!("cannot write {}", path.display()))
}

/// The rows of an earlier run may be replaced, but nothing else may.
pub(crate) fn check_replaceable(console: &Console, path: &Path) -> Result<()> {
    if is_stdin(path) {
        return Err(usage("a CSV file needs a name; write ./- for one that is named -"));
    }
    console.check_not_an_output(path)?;
    let mut start = Vec::new();
    if path.is_file() {
        File::open(path)
            .and_then(|file| file.take(32).read_to_end(&mut start))
            .with_context(|| format!("cannot read {}", path.display()))?;
    }
    let text = start.strip_prefix(BYTE_ORDER_MARK.as_bytes()).unwrap_or(&start);
    if !text.is_empty() && !text.starts_with(FIRST_COLUMNS.as_bytes()) {
        bail!("{} has other content: choose a new file", path.display());
    }
    Ok(())
}

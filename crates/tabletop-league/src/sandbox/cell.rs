//! The folder that one running program may write to.

use crate::{files, lock::lock};
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::{fs, io, path::PathBuf};
use walkdir::WalkDir;

/// What even an empty file takes.
const BLOCK_BYTES: u64 = 4_096;

/// Dropping it removes the folder.
#[derive(Debug)]
pub(crate) struct Cell {
    pub(crate) scratch: PathBuf,
    /// What each process finds there.
    original: Option<PathBuf>,
    first_size: AtomicU64,
    /// The limit that the program has passed, in words that follow its name.
    pub(crate) excess: Mutex<Option<String>>,
}

impl Cell {
    pub(crate) fn new(scratch: PathBuf, original: Option<PathBuf>) -> Self {
        Self { scratch, original, first_size: AtomicU64::new(0), excess: Mutex::default() }
    }

    /// Makes the folder as it was at first, so that nothing which a process wrote reaches the next.
    pub(crate) fn refill(&self) -> io::Result<()> {
        self.clear();
        fs::create_dir(&self.scratch)?;
        for original in self.original.iter() {
            for item in WalkDir::new(original).min_depth(1) {
                let item = item?;
                let copy =
                    self.scratch.join(item.path().strip_prefix(original).unwrap_or(item.path()));
                match item.file_type() {
                    kind if kind.is_dir() => fs::create_dir(copy)?,
                    kind => files::copy(item.path(), &copy, kind.is_symlink())?,
                }
            }
        }
        self.first_size.store(self.size(), Relaxed);
        Ok(())
    }

    pub(super) fn clear(&self) {
        _ = fs::remove_dir_all(&self.scratch);
    }

    /// How many bytes the present process has added.
    pub(super) fn written(&self) -> u64 {
        self.size().saturating_sub(self.first_size.load(Relaxed))
    }

    pub(crate) fn take_excess(&self) -> Option<String> {
        lock(&self.excess).take()
    }

    fn size(&self) -> u64 {
        let items = WalkDir::new(&self.scratch).into_iter().flatten();
        items.filter_map(|item| item.metadata().ok()).map(|item| item.len().max(BLOCK_BYTES)).sum()
    }
}

impl Drop for Cell {
    fn drop(&mut self) {
        self.clear();
    }
}

//! Private folders for students' files, which do not outlast the league.

use crate::lock::lock;
use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::{fs, sync::Mutex};
use tabletop_files::{FileError, failed};
use tempfile::TempDir;

static MADE: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// Removes every league's copies of students' files. Call it before an exit that runs no destructors.
pub fn remove_workspaces() {
    for folder in lock(&MADE).iter() {
        // Another thread may still be writing there. With the folder moved away, it no longer can.
        let moved = folder.with_extension("removed");
        _ = fs::remove_dir_all(if fs::rename(folder, &moved).is_ok() { &moved } else { folder });
    }
}

/// A temporary folder that only its owner may open.
#[derive(Debug)]
pub(crate) struct Workspace {
    folder: TempDir,
    paths_given: AtomicU64,
}

impl Workspace {
    pub(crate) fn new() -> Result<Self, FileError> {
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        let folder = builder.prefix("league-").tempdir();
        let folder = folder.map_err(failed("write in", &std::env::temp_dir()))?;
        lock(&MADE).push(folder.path().into());
        Ok(Self { folder, paths_given: AtomicU64::new(0) })
    }

    /// A path in it at which there is nothing yet.
    pub(crate) fn new_path(&self) -> PathBuf {
        self.folder.path().join(self.paths_given.fetch_add(1, Relaxed).to_string())
    }
}

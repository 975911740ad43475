//! Where a program keeps what it was not asked to keep.

use anyhow::{Context, Result};
use std::path::{Path, PathBuf};

/// The program's own folder. `TABLETOP_STATE_HOME` moves it on every platform.
pub(crate) fn state_folder(program: &str) -> Result<PathBuf> {
    if let Some(home) = std::env::var_os("TABLETOP_STATE_HOME").filter(|home| !home.is_empty()) {
        return Ok(Path::new(&home).join(program));
    }
    let folders =
        directories::ProjectDirs::from("", "", program).context("there is no home folder")?;
    Ok(folders.state_dir().unwrap_or(folders.data_local_dir()).into())
}

/// Records hold secrets, so a new folder is for its owner alone.
pub(crate) fn create_folder(folder: &Path) -> Result<()> {
    tabletop_files::create_private_folder(folder).with_context(|| folder.display().to_string())
}

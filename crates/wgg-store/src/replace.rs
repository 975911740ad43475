//! Replaces a file by renaming a new one over it, so that a kill leaves one or the other.

#[cfg(unix)]
mod unix;

use crate::error::{StoreError, failed};
use crate::paths::{TEMPORARY, beside, folder};
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use tabletop_files::open_regular;
use tempfile::TempPath;

/// Checks that the user may write to the file, if there is one. A rename would replace it anyway.
pub(crate) fn check_writable(path: &Path) -> Result<(), StoreError> {
    let Ok(metadata) = path.metadata() else { return Ok(()) };
    let opened = if metadata.permissions().readonly() {
        Err(io::Error::new(ErrorKind::PermissionDenied, "it is read-only"))
    } else {
        open_regular(path, File::options().write(true))
    };
    opened.map(drop).map_err(failed("write", path))
}

/// Checks that the system would let a rename replace whatever is at `path`.
pub(crate) fn check_replaceable(path: &Path) -> Result<(), StoreError> {
    let Ok(metadata) = path.symlink_metadata() else { return Ok(()) };
    let obstacle = metadata.is_dir().then_some("it is a folder");
    #[cfg(unix)]
    let obstacle = obstacle.or_else(|| unix::obstacle_to_rename(path, &metadata));
    obstacle.map_or(Ok(()), |why| Err(failed("replace", path)(io::Error::other(why))))
}

/// Tries all that replacing `path` will need, and changes nothing.
pub(crate) fn rehearse(path: &Path, like: &Path) -> Result<(), StoreError> {
    check_replaceable(path)?;
    let (_, temporary) = create_temporary(path, like)?;
    temporary.close().map_err(failed("remove", &beside(path, TEMPORARY)))
}

/// A file's next content, safe on the disk beside it. Dropping it removes that.
pub(crate) struct Replacement {
    temporary: TempPath,
    path: PathBuf,
}

impl Replacement {
    /// The new file gets the permissions, attributes and owner of the file `like`.
    pub(crate) fn new(path: &Path, bytes: &[u8], like: &Path) -> Result<Self, StoreError> {
        check_replaceable(path)?;
        let (mut file, temporary) = create_temporary(path, like)?;
        let written = file.write_all(bytes).and_then(|()| file.sync_all());
        written.map_err(failed("write", &beside(path, TEMPORARY)))?;
        Ok(Self { temporary, path: path.into() })
    }

    pub(crate) fn commit(self) -> Result<(), StoreError> {
        self.temporary
            .persist(&self.path)
            .map_err(|error| failed("replace", &self.path)(error.error))?;
        // The new file is in place by now. Windows and some file systems cannot sync a folder.
        _ = File::open(folder(&self.path)).and_then(|folder| folder.sync_all());
        Ok(())
    }
}

fn create_temporary(path: &Path, like: &Path) -> Result<(File, TempPath), StoreError> {
    // The lock makes a fixed name safe, and then what a kill leaves is cleared next time.
    let name = beside(path, TEMPORARY);
    if name.symlink_metadata().is_ok() {
        fs::remove_file(&name).map_err(failed("remove", &name))?;
    }
    let metadata = like.metadata().ok().filter(fs::Metadata::is_file);
    let mut options = File::options();
    #[cfg(unix)]
    if metadata.is_some() {
        // Nobody else may open it before it has its permissions.
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    }
    let file = options.write(true).create_new(true).open(&name).map_err(failed("create", &name))?;
    let temporary = TempPath::try_from_path(&name).map_err(failed("create", &name))?;
    if let Some(metadata) = metadata {
        #[cfg(unix)]
        {
            unix::copy_owner(&metadata, &file);
            unix::copy_attributes(like, &file).map_err(failed("set the attributes of", &name))?;
        }
        let permitted = file.set_permissions(metadata.permissions());
        permitted.map_err(failed("set the permissions of", &name))?;
    }
    Ok((file, temporary))
}

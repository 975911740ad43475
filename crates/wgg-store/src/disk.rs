//! Files: bounded reads, replacement that a kill cannot tear, and the lock.

use crate::parse::Totals;
use crate::{CardFile, MAX_FILE_BYTES, StoreError};
use std::fs::{self, File, Metadata, OpenOptions, TryLockError};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use tempfile::TempPath;

pub(crate) fn failed(action: &'static str, path: &Path) -> impl FnOnce(io::Error) -> StoreError {
    move |cause| StoreError::Io { action, path: path.into(), cause }
}

/// False only when the file is surely not there: any other trouble is for the read to report.
pub(crate) fn exists(path: &Path) -> bool {
    path.try_exists().unwrap_or(true)
}

/// `path` with `suffix` after its whole name.
pub(crate) fn beside(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

/// Where symbolic links lead, even to a file that is not there yet. Replacing that file keeps the
/// links, and gives every name for it the same lock.
pub(crate) fn resolve(path: &Path) -> PathBuf {
    let mut path = path.to_owned();
    for _ in 0..40 {
        let Ok(target) = fs::read_link(&path) else { break };
        path = path.with_file_name(target);
    }
    path
}

fn folder(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// At most one byte past the limit.
pub(crate) fn read(path: &Path) -> io::Result<Vec<u8>> {
    // Checked before opening: a pipe would block, and a device might never end.
    let metadata = fs::metadata(path)?;
    if !metadata.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    let most = MAX_FILE_BYTES as u64 + 1;
    let mut bytes = Vec::with_capacity(metadata.len().min(most) as usize);
    File::open(path)?.take(most).read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub(crate) fn read_cards(path: &Path, totals: Totals) -> Result<CardFile, StoreError> {
    let bytes = read(path).map_err(failed("read", path))?;
    CardFile::read(bytes, totals)
        .map_err(|problems| StoreError::Invalid { path: path.into(), problems })
}

/// Takes `FILE.lock` for as long as the returned file is open. The system lets go of it however
/// the program ends.
pub(crate) fn lock(file: &Path) -> Result<File, StoreError> {
    let path = beside(file, ".lock");
    let opened = OpenOptions::new().write(true).create(true).truncate(false).open(&path);
    // Another user's lock file can still be locked through reading.
    let lock = opened.or_else(|error| File::open(&path).map_err(|_| error));
    let lock = lock.map_err(failed("write in the folder of", file))?;
    match lock.try_lock() {
        Ok(()) => Ok(lock),
        Err(TryLockError::WouldBlock) => Err(StoreError::InUse(file.into())),
        Err(TryLockError::Error(cause)) => Err(failed("lock", &path)(cause)),
    }
}

/// Tries what a save will need. A rename would replace a read-only file, so that is asked apart.
pub(crate) fn check_writable(path: &Path) -> Result<(), StoreError> {
    if let Ok(metadata) = fs::metadata(path) {
        let read_only = io::Error::new(ErrorKind::PermissionDenied, "it is read-only");
        let opened = if metadata.permissions().readonly() {
            Err(read_only)
        } else {
            OpenOptions::new().append(true).open(path)
        };
        opened.map_err(failed("write", path))?;
    }
    Staged::write(path, &[], None).map(drop).map_err(failed("write in the folder of", path))
}

/// A file's next content, safe on the disk beside it. Dropping it removes that.
pub(crate) struct Staged {
    temporary: TempPath,
    path: PathBuf,
}

impl Staged {
    /// The new file gets the permissions and, where that is allowed, the owner of `like`.
    pub(crate) fn new(path: &Path, bytes: &[u8], like: &Path) -> Result<Self, StoreError> {
        Self::write(path, bytes, fs::metadata(like).ok()).map_err(failed("write", path))
    }

    fn write(path: &Path, bytes: &[u8], like: Option<Metadata>) -> io::Result<Self> {
        // The lock makes a fixed name safe, and then what a kill leaves is cleared next time.
        let name = beside(path, ".wgg-tmp");
        _ = fs::remove_file(&name);
        let mut file = File::create_new(&name)?;
        let temporary = TempPath::try_from_path(name)?;
        if let Some(like) = like {
            #[cfg(unix)]
            {
                use std::os::unix::fs::{MetadataExt, fchown};
                _ = fchown(&file, Some(like.uid()), Some(like.gid()))
                    .or_else(|_| fchown(&file, None, Some(like.gid())));
            }
            file.set_permissions(like.permissions())?;
        }
        file.write_all(bytes)?;
        file.sync_all()?;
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

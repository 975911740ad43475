//! Opening, reading and locking a file, within limits and without ever waiting on a pipe.

use std::fs::{DirBuilder, File, OpenOptions};
use std::io::{self, Read};
use std::ops::Deref;
use std::path::{Path, PathBuf};
use tabletop::text::excerpt;

/// Opens a file, unless it is a pipe, which would block, or a device, which might never end.
pub fn open_regular(path: &Path, options: &mut OpenOptions) -> io::Result<File> {
    let not_regular = || io::Error::other("it is not a regular file");
    if path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
        return Err(not_regular());
    }
    // A pipe could still take the file's place before it is opened.
    #[cfg(unix)]
    {
        use std::os::unix::fs::OpenOptionsExt;
        options.custom_flags(rustix::fs::OFlags::NONBLOCK.bits().cast_signed());
    }
    let file = options.open(path)?;
    if file.metadata()?.is_file() { Ok(file) } else { Err(not_regular()) }
}

/// Reads a regular file, up to one byte past `limit`. That is enough to refuse a longer one.
pub fn read_up_to(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    open_regular(path, File::options().read(true))?
        .take(limit as u64 + 1)
        .read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Creates a folder for secrets, which only its owner may open.
pub fn create_private_folder(path: &Path) -> io::Result<()> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(path)
}

/// The path with its control codes spelled out, so that a terminal does not act on them.
pub fn printable(path: &Path) -> String {
    excerpt(&path.to_string_lossy(), usize::MAX)
}

/// A file that is unlocked when it is dropped. Take its lock with [`File::try_lock`].
#[derive(Debug)]
pub struct LockableFile(pub File);

impl Deref for LockableFile {
    type Target = File;

    fn deref(&self) -> &File {
        &self.0
    }
}

impl Drop for LockableFile {
    fn drop(&mut self) {
        // Closing is not enough: a child process that is being started shares the lock for a moment.
        _ = self.0.unlock();
    }
}

/// What the system refused to do with a file or folder. Its text is safe to print.
#[derive(Debug, thiserror::Error)]
#[error("cannot {action} {}: {cause}", printable(.path))]
pub struct FileError {
    /// What was tried, such as `read`.
    pub action: &'static str,
    pub path: PathBuf,
    pub cause: io::Error,
}

/// For `map_err`: the error "cannot `action` `path`".
pub fn failed(action: &'static str, path: &Path) -> impl FnOnce(io::Error) -> FileError {
    move |cause| FileError { action, path: path.into(), cause }
}

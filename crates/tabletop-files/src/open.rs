//! Opening files within limits, and without ever waiting on a pipe.

use std::fs::{DirBuilder, File, OpenOptions};
use std::io::{self, Read};
use std::path::Path;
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

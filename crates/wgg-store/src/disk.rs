//! Opening and reading files, within limits and without ever waiting on a pipe.

use crate::error::{StoreError, failed};
use crate::file::{CardFile, MAX_FILE_BYTES};
use crate::parse::Totals;
use std::fs::{File, OpenOptions};
use std::io::{self, Read};
use std::path::Path;

/// False only when the file is surely not there: any other trouble is for the read to report.
pub(crate) fn exists(path: &Path) -> bool {
    path.try_exists().unwrap_or(true)
}

/// Opens a file, unless it is a pipe, which would block, or a device, which might never end.
pub(crate) fn open_regular(path: &Path, options: &mut OpenOptions) -> io::Result<File> {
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

/// Reads at most one byte past the limit, which is enough to refuse the file.
pub(crate) fn read(path: &Path) -> io::Result<Vec<u8>> {
    let (file, most) = (open_regular(path, File::options().read(true))?, MAX_FILE_BYTES as u64 + 1);
    let mut bytes = Vec::with_capacity(file.metadata()?.len().min(most) as usize);
    file.take(most).read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub(crate) fn read_cards(path: &Path, totals: Totals) -> Result<CardFile, StoreError> {
    let bytes = read(path).map_err(failed("read", path))?;
    CardFile::read(bytes, totals)
        .map_err(|problems| StoreError::Invalid { path: path.into(), problems })
}

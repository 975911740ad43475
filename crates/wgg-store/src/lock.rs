//! `FILE.lock`, which lets only one program at a time save a card file.

use crate::error::{StoreError, failed};
use crate::paths::{LOCK, beside};
use std::fs::{File, TryLockError};
use std::io::ErrorKind::{NotFound, PermissionDenied, ReadOnlyFilesystem};
use std::path::Path;
use tabletop_files::{LockableFile, open_regular};

/// Held until it is dropped. The system lets go of it however the program ends.
#[derive(Debug)]
pub(crate) struct Lock(LockableFile);

impl Lock {
    pub(crate) fn take(card_file: &Path) -> Result<Self, StoreError> {
        let path = beside(card_file, LOCK);
        let file = open_regular(&path, File::options().write(true).create(true).truncate(false))
            // Another user's lock file can still be locked through reading.
            .or_else(|error| open_regular(&path, File::options().read(true)).map_err(|_| error))
            .map_err(|error| match error.kind() {
                NotFound | PermissionDenied | ReadOnlyFilesystem
                    if path.symlink_metadata().is_err() =>
                {
                    failed("write in the folder of", card_file)(error)
                }
                _ => failed("lock", &path)(error),
            })?;
        match file.try_lock() {
            Ok(()) => Ok(Self(LockableFile(file))),
            Err(TryLockError::WouldBlock) => Err(StoreError::InUse(card_file.into())),
            Err(TryLockError::Error(cause)) => Err(failed("lock", &path)(cause)),
        }
    }

    /// Takes the lock again if its file was deleted, as it then keeps nobody out.
    pub(crate) fn renew(&mut self, card_file: &Path) -> Result<(), StoreError> {
        #[cfg(unix)]
        let is_deleted = |file| std::os::unix::fs::MetadataExt::nlink(&file) == 0;
        #[cfg(not(unix))]
        let is_deleted = |_| !beside(card_file, LOCK).exists();
        if self.0.metadata().is_ok_and(is_deleted) {
            *self = Self::take(card_file)?;
        }
        Ok(())
    }
}

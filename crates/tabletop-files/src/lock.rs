//! Keeping other programs from writing a file.

use std::fs::File;
use std::ops::Deref;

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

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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_copy_of_the_descriptor_does_not_keep_the_lock() {
        let folder = tempfile::tempdir().unwrap();
        let open = || LockableFile(File::create(folder.path().join("file")).unwrap());
        let first = open();
        first.try_lock().unwrap();
        let _as_in_a_child = first.try_clone().unwrap();
        assert!(open().try_lock().is_err());
        drop(first);
        assert!(open().try_lock().is_ok());
    }
}

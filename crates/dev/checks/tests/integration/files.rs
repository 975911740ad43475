//! The lock on a file.

use std::fs::File;
use tabletop_files::LockableFile;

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

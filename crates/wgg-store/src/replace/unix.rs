//! What a rename loses on Unix, and what can forbid one.

use crate::paths::folder;
use std::fs::{File, Metadata};
use std::io;
use std::os::unix::fs::{MetadataExt, fchown};
use std::path::Path;
use xattr::FileExt;

const STICKY: u32 = 0o1000;
/// Linux keeps a file's access control list in this extended attribute.
const ACL: &str = "system.posix_acl_access";
/// These vouch for the old content, so they would be wrong on the new.
const CHECKSUMS: [&str; 2] = ["security.ima", "security.evm"];

/// Only root may give a file away, but any member of its group may keep the group.
pub(super) fn copy_owner(from: &Metadata, to: &File) {
    _ = fchown(to, Some(from.uid()), Some(from.gid()))
        .or_else(|_| fchown(to, None, Some(from.gid())));
}

/// Copies the extended attributes, and with them the access control list on Linux.
pub(super) fn copy_attributes(from: &Path, to: &File) -> io::Result<()> {
    // Listing fails where the file system has no attributes.
    let Ok(names) = xattr::list_deref(from) else { return Ok(()) };
    // A new file inherits its folder's default list, which the old file may not have had.
    _ = to.remove_xattr(ACL);
    let mut names: Vec<_> = names.filter(|name| !CHECKSUMS.iter().any(|sum| name == sum)).collect();
    // The list goes last, as it may take away the right to set the others.
    names.sort_by_key(|name| name == ACL);
    for name in names {
        let Ok(Some(value)) = xattr::get_deref(from, &name) else { continue };
        // The system labels new files itself, and may not let a user do so.
        let is_label = ["security.", "com.apple."]
            .iter()
            .any(|prefix| name.as_encoded_bytes().starts_with(prefix.as_bytes()));
        to.set_xattr(&name, &value).or_else(|error| if is_label { Ok(()) } else { Err(error) })?;
    }
    Ok(())
}

/// Why a rename over this file would fail, even in a folder that can be written.
pub(super) fn obstacle_to_rename(path: &Path, file: &Metadata) -> Option<&'static str> {
    let user = rustix::process::geteuid().as_raw();
    if is_protected_from(user, file, &folder(path).metadata().ok()?) {
        return Some("it is another user's, and its folder is sticky; use a copy of your own");
    }
    #[cfg(target_os = "linux")]
    {
        use rustix::fs::{AtFlags, CWD, StatxAttributes, StatxFlags, statx};
        let status = statx(CWD, path, AtFlags::SYMLINK_NOFOLLOW, StatxFlags::empty()).ok()?;
        if status.stx_attributes.contains(StatxAttributes::MOUNT_ROOT) {
            return Some("it is mounted on its own (a bind mount); mount its folder instead");
        }
        if status.stx_attributes.intersects(StatxAttributes::IMMUTABLE | StatxAttributes::APPEND) {
            return Some("it is marked immutable or append-only");
        }
    }
    None
}

/// In a sticky folder such as `/tmp`, only root and the two owners may replace a file.
fn is_protected_from(user: u32, file: &Metadata, folder: &Metadata) -> bool {
    folder.mode() & STICKY != 0 && ![0, file.uid(), folder.uid()].contains(&user)
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::fs;
    use std::os::unix::fs::PermissionsExt;

    #[test]
    fn a_sticky_folder_protects_a_file_from_other_users() {
        let folder = tempfile::tempdir().unwrap();
        let file = File::create(folder.path().join("deck")).unwrap().metadata().unwrap();
        for (mode, user, is_protected) in [
            (0o1777, file.uid() + 1, true),
            (0o1777, file.uid(), false),
            (0o1777, 0, false),
            (0o777, file.uid() + 1, false),
        ] {
            fs::set_permissions(&folder, PermissionsExt::from_mode(mode)).unwrap();
            let folder = folder.path().metadata().unwrap();
            assert_eq!(is_protected_from(user, &file, &folder), is_protected, "{mode:o} {user}");
        }
    }
}

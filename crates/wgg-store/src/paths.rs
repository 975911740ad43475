//! Where a card file really is, and the names of its side files.

use same_file::is_same_file;
use std::fs;
use std::path::{Path, PathBuf};

pub(crate) const BACKUP: &str = ".bak";
pub(crate) const BASELINE: &str = ".orig";
pub(crate) const LOCK: &str = ".lock";
pub(crate) const CONFLICT: &str = ".conflict";
/// This follows the name of the file that is being replaced, which may itself be a side file.
pub(crate) const TEMPORARY: &str = ".wgg-tmp";

/// As many symbolic links as Linux follows.
const MAX_LINKS: usize = 40;

/// `path` with `suffix` after its whole name.
pub(crate) fn beside(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

pub(crate) fn folder(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Where symbolic links lead, even to a file that is not there yet. Replacing that file keeps the
/// links, and gives every name for it the same lock.
pub(crate) fn resolve(path: &Path) -> PathBuf {
    link_chain(path).last().unwrap_or_else(|| path.into())
}

/// `path`, then the target of each symbolic link in turn.
fn link_chain(path: &Path) -> impl Iterator<Item = PathBuf> {
    let target = |link: &PathBuf| Some(link.with_file_name(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.to_owned()), target).take(1 + MAX_LINKS)
}

/// Whether `other` is the card file or one of its side files, or would be once it was created.
/// A program should write nothing else there. Links are followed, and it does not matter how
/// either path is spelled.
pub fn is_card_or_side_file(card_file: &Path, other: &Path) -> bool {
    let card_file = resolve(card_file);
    let card_name = full_name(&card_file);
    let has_such_a_name =
        |path: PathBuf| full_name(&path).strip_prefix(&*card_name).is_some_and(is_side_suffix);
    // A side file may itself be a link to `other`.
    let leads_to_other = |suffix| {
        let side_file = beside(&card_file, suffix);
        // Comparing opens both, and opening a pipe would block.
        side_file.is_file() && other.is_file() && is_same_file(&side_file, other).unwrap_or(false)
            || full_name(&resolve(&side_file)) == full_name(&resolve(other))
    };
    link_chain(other).any(has_such_a_name)
        || ["", BACKUP, BASELINE, LOCK].into_iter().any(leads_to_other)
}

fn is_side_suffix(suffix: &[u8]) -> bool {
    let Ok(suffix) = std::str::from_utf8(suffix) else { return false };
    let suffix = suffix.strip_suffix(TEMPORARY).unwrap_or(suffix);
    let number = suffix.strip_prefix(CONFLICT).and_then(|rest| rest.strip_prefix('-'));
    ["", BACKUP, BASELINE, LOCK, CONFLICT].contains(&suffix)
        || number.is_some_and(|number| number.parse::<u64>().is_ok())
}

/// One spelling for each place in a folder, whether or not a file is there.
fn full_name(path: &Path) -> Vec<u8> {
    let full = match (folder(path).canonicalize(), path.file_name()) {
        (Ok(folder), Some(name)) => folder.join(name),
        _ => std::path::absolute(path).unwrap_or_else(|_| path.into()),
    };
    // The usual file systems of these two ignore case.
    if cfg!(any(windows, target_os = "macos")) {
        full.to_string_lossy().to_lowercase().into()
    } else {
        full.into_os_string().into_encoded_bytes()
    }
}

//! Looking at the files that were handed in.

use std::path::{Path, PathBuf};
use std::{fs, io};
use tabletop_files::{Decoded, decode, read_up_to};
use walkdir::WalkDir;

/// The folders that build tools write to.
pub(crate) const BUILT: [&str; 4] = ["target", "build", "dist", "out"];

const MOST_TEXT_BYTES: usize = 1 << 20;

pub(crate) fn name_of(path: impl AsRef<Path>) -> String {
    path.as_ref().file_name().unwrap_or_default().to_string_lossy().into()
}

/// The name without its extension, or without both of `.tar.gz`.
pub(crate) fn stem_of(path: impl AsRef<Path>) -> String {
    let stem = path.as_ref().file_stem().unwrap_or_default().to_string_lossy();
    stem.strip_suffix(".tar").unwrap_or(&stem).into()
}

pub(crate) fn extension_of(path: impl AsRef<Path>) -> String {
    path.as_ref().extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

pub(crate) fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Whether a system, an editor or a package manager left a file of this name.
pub(crate) fn is_litter(name: &str) -> bool {
    name.starts_with('.')
        || name.ends_with(['~', '#'])
        || ["__MACOSX", "__pycache__", "node_modules", "Thumbs.db", "desktop.ini"].contains(&name)
}

/// The files in and under `path`, in order and without litter.
pub(crate) fn files_under(path: &Path) -> Vec<PathBuf> {
    let items = WalkDir::new(path).sort_by_file_name().into_iter();
    let items = items.filter_entry(|item| item.depth() == 0 || !is_litter(&name_of(item.path())));
    items.flatten().map(walkdir::DirEntry::into_path).filter(|path| path.is_file()).collect()
}

/// Copies a file so that it can be run, as archives and USB sticks do not keep that. A link stays a
/// link to where it led, so that a sandbox still judges that place.
pub(crate) fn copy(from: &Path, to: &Path, is_link: bool) -> io::Result<()> {
    #[cfg(unix)]
    if is_link {
        return std::os::unix::fs::symlink(std::path::absolute(from)?, to);
    }
    if !is_link || from.is_file() {
        fs::copy(from, to)?;
    }
    #[cfg(unix)]
    fs::set_permissions(to, std::os::unix::fs::PermissionsExt::from_mode(0o700))?;
    Ok(())
}

/// A small text file that came with the entries.
pub(crate) fn read_text(path: &Path) -> io::Result<Decoded> {
    let bytes = read_up_to(path, MOST_TEXT_BYTES)?;
    if bytes.len() > MOST_TEXT_BYTES {
        return Err(io::Error::other("it is larger than 1 MiB"));
    }
    let decoded = decode(&bytes);
    match decoded.text.contains('\0') {
        true => Err(io::Error::other("it is not a text file; save a workbook as CSV first")),
        false => Ok(decoded),
    }
}

/// It is empty if the file is not a small text file.
pub(crate) fn text_of(file: &Path) -> String {
    read_text(file).map(|decoded| decoded.text).unwrap_or_default()
}

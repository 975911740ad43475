//! Listing and copying what was handed in.

use std::path::{Path, PathBuf};
use std::{fs, io};
use tabletop_files::{Decoded, decode, read_up_to};
use walkdir::WalkDir;

pub(super) fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}

pub(super) fn stem_of(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into()
}

pub(super) fn extension_of(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

pub(super) fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

pub(super) fn list(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths =
        fs::read_dir(folder)?.map(|item| Ok(item?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}

/// Whether a system, an editor or a league left it behind.
pub(super) fn is_litter(path: &Path) -> bool {
    let name = name_of(path);
    let is_of_a_package = name.starts_with("__") && name.ends_with("__.py");
    name.starts_with(['.', '#'])
        || name.starts_with("__") && !is_of_a_package
        || name.ends_with('~')
        || ["node_modules", "Thumbs.db", "desktop.ini"].contains(&&*name)
        || ["pyvenv.cfg", "league.json"].iter().any(|mark| path.join(mark).exists())
}

/// The files in and under `path`, in order and without litter.
pub(crate) fn files_under(path: &Path) -> Vec<PathBuf> {
    let items = WalkDir::new(path).sort_by_file_name().into_iter();
    let items = items.filter_entry(|item| item.depth() == 0 || !is_litter(item.path()));
    items.flatten().map(walkdir::DirEntry::into_path).filter(|path| path.is_file()).collect()
}

/// The innermost folder that still holds everything.
pub(super) fn unwrapped(folder: &Path) -> PathBuf {
    let mut items = list(folder).unwrap_or_default();
    items.retain(|item| !is_litter(item));
    match &items[..] {
        [only] if only.is_dir() && !only.is_symlink() => unwrapped(only),
        _ => folder.into(),
    }
}

/// A link inside a folder stays a link to where it led, so a sandbox still judges that place.
pub(super) fn copy(from: &Path, to: &Path) -> io::Result<()> {
    for item in WalkDir::new(from).into_iter().filter_entry(|item| item.file_name() != ".git") {
        let item = item?;
        let inner = item.path().strip_prefix(from).unwrap_or(item.path());
        let copy: PathBuf = to.components().chain(inner.components()).collect();
        if item.depth() > 0 && item.path_is_symlink() {
            link(item.path(), &copy)?;
        } else if item.path().is_dir() {
            fs::create_dir_all(copy)?;
        } else if item.path().is_file() {
            fs::copy(item.path(), copy)?;
        }
    }
    Ok(())
}

#[cfg(unix)]
pub(super) fn link(original: &Path, link: &Path) -> io::Result<()> {
    std::os::unix::fs::symlink(std::path::absolute(original)?, link)
}

/// On Windows, links need a privilege.
#[cfg(not(unix))]
pub(super) fn link(original: &Path, link: &Path) -> io::Result<()> {
    if original.is_file() { fs::copy(original, link).map(drop) } else { Ok(()) }
}

#[cfg_attr(not(unix), expect(unused_variables))]
pub(super) fn make_executable(file: &Path) -> io::Result<()> {
    #[cfg(unix)]
    if !file.is_symlink() {
        fs::set_permissions(file, std::os::unix::fs::PermissionsExt::from_mode(0o755))?;
    }
    Ok(())
}

const MOST_BYTES: usize = 1 << 20;

/// A small text file that came with the entries.
pub(super) fn read_text(path: &Path) -> io::Result<Decoded> {
    let bytes = read_up_to(path, MOST_BYTES)?;
    if bytes.len() > MOST_BYTES {
        return Err(io::Error::other("it is larger than 1 MiB"));
    }
    let decoded = decode(&bytes);
    match decoded.text.contains('\0') {
        true => Err(io::Error::other("it is not a text file; save a workbook as CSV first")),
        false => Ok(decoded),
    }
}

//! Unpacking zip and tar archives, within limits. Only folders and regular files are made, so nothing
//! can lead outside the destination.

use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::path::{Component, Path};
use tabletop::text::excerpt;

const ENDINGS: [&str; 4] = [".zip", ".tar.gz", ".tgz", ".tar"];
const DEEPEST_FOLDER: usize = 32;

/// What may still be unpacked.
pub(super) struct Budget {
    bytes: u64,
    files: usize,
    limit: &'static str,
}

impl Budget {
    pub(super) const EXPORT: Self =
        Self { bytes: 1_000_000_000, files: 100_000, limit: "1 GB or 100,000 files" };
    pub(super) const HAND_IN: Self =
        Self { bytes: 200_000_000, files: 20_000, limit: "200 MB or 20,000 files" };

    fn spend(&mut self, bytes: u64, files: usize) -> io::Result<()> {
        let left = self.bytes.checked_sub(bytes).zip(self.files.checked_sub(files));
        (self.bytes, self.files) =
            left.ok_or_else(|| io::Error::other(format!("it holds more than {}", self.limit)))?;
        Ok(())
    }
}

/// The name without its ending, if it is an archive's.
pub(super) fn stem(name: &str) -> Option<&str> {
    ENDINGS.iter().find_map(|ending| {
        let (stem, end) = name.split_at_checked(name.len().checked_sub(ending.len())?)?;
        end.eq_ignore_ascii_case(ending).then_some(stem)
    })
}

pub(super) fn unpack(archive: &Path, into: &Path, budget: &mut Budget) -> io::Result<()> {
    let file = BufReader::new(tabletop_files::open_regular(archive, File::options().read(true))?);
    fs::create_dir_all(into)?;
    match archive.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("zip") => unpack_zip(file, into, budget),
        Some("tar") => unpack_tar(file, into, budget),
        _ => unpack_tar(flate2::bufread::MultiGzDecoder::new(file), into, budget),
    }
}

fn unpack_zip(file: BufReader<File>, into: &Path, budget: &mut Budget) -> io::Result<()> {
    let mut zip = zip::ZipArchive::new(file)?;
    for at in 0..zip.len() {
        budget.spend(zip.by_index_raw(at)?.size(), 1)?;
    }
    for at in 0..zip.len() {
        let item = zip.by_index(at)?;
        // macOS writes its names in UTF-8 without saying so.
        let name = str::from_utf8(item.name_raw()).unwrap_or(item.name()).to_owned();
        if item.is_file() {
            let size = item.size();
            write(into, &name, item.take(size))?;
        }
    }
    Ok(())
}

fn unpack_tar(stream: impl Read, into: &Path, budget: &mut Budget) -> io::Result<()> {
    // Its headers can be of any length too.
    for item in tar::Archive::new(stream.take(2 * budget.bytes)).entries()? {
        let item = item?;
        budget.spend(item.size(), 1)?;
        if item.header().entry_type().is_file() {
            let name = String::from_utf8_lossy(&item.path_bytes()).into_owned();
            write(into, &name, item)?;
        }
    }
    Ok(())
}

fn write(folder: &Path, name: &str, mut content: impl Read) -> io::Result<()> {
    // Some programs on Windows write backslashes.
    let name = name.replace('\\', "/");
    let is_inside = |part| matches!(part, Component::Normal(_) | Component::CurDir);
    if !Path::new(&name).components().all(is_inside) {
        return Err(io::Error::other(format!("{} leads outside it", excerpt(&name, 80))));
    } else if name.matches('/').count() > DEEPEST_FOLDER {
        return Err(io::Error::other(format!("its folders are more than {DEEPEST_FOLDER} deep")));
    }
    let path = folder.join(&name);
    fs::create_dir_all(path.parent().unwrap_or(folder))?;
    io::copy(&mut content, &mut File::create(&path)?)?;
    super::files::make_executable(&path)
}

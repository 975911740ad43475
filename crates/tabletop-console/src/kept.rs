//! The records that are kept without being asked for, in the user's state folder.

use anyhow::{Context, Result};
use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

const MOST_KEPT: usize = 20;

fn folder(program: &str) -> Result<PathBuf> {
    let folders =
        directories::ProjectDirs::from("", "", program).context("there is no home folder")?;
    Ok(folders.state_dir().unwrap_or(folders.data_local_dir()).join("records"))
}

/// Each record with its number, from the one played longest ago. Other files are not ours.
fn records(folder: &Path) -> Vec<(u32, PathBuf)> {
    let numbered = |entry: fs::DirEntry| {
        let number: u32 = entry.file_name().to_str()?.strip_suffix(".jsonl")?.parse().ok()?;
        Some((entry.metadata().ok()?.modified().ok(), number, entry.path()))
    };
    let mut records: Vec<_> =
        fs::read_dir(folder).into_iter().flatten().flatten().filter_map(numbered).collect();
    records.sort();
    records.into_iter().map(|(_, number, path)| (number, path)).collect()
}

pub(crate) fn latest(program: &str) -> Result<PathBuf> {
    let folder = folder(program)?;
    let latest = records(&folder).pop().map(|(_, path)| path);
    latest.with_context(|| {
        format!("no game has been kept in {} yet: play one, or name a record", folder.display())
    })
}

/// A new, empty record. The oldest ones make room for it.
pub(crate) fn create(program: &str) -> Result<(PathBuf, File)> {
    let folder = folder(program)?;
    fs::create_dir_all(&folder).with_context(|| folder.display().to_string())?;
    let records = records(&folder);
    let mut number = records.iter().map(|&(number, _)| u64::from(number)).max().unwrap_or(0);
    loop {
        number += 1;
        let path = folder.join(format!("{number:06}.jsonl"));
        match File::create_new(&path) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
            Err(error) => return Err(error).context(path.display().to_string()),
            Ok(file) => {
                // One that cannot be removed does no harm.
                records
                    .iter()
                    .rev()
                    .skip(MOST_KEPT - 1)
                    .for_each(|(_, old)| _ = fs::remove_file(old));
                return Ok((path, file));
            }
        }
    }
}

//! Telling whether an entry has changed, and whether two are the same.

use crate::files::files_under;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::{fs::File, hash::Hasher};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Fingerprint {
    /// The command of a program that runs in place.
    pub(crate) command: Option<String>,
    /// Each file's hash, by its path from the entry's folder.
    pub(crate) files: BTreeMap<String, String>,
}

impl Fingerprint {
    /// Of the files in and under these `paths`.
    pub(crate) fn of(folder: &Path, paths: &[PathBuf], command: Option<String>) -> Self {
        let hashed = |file: PathBuf| {
            (file.strip_prefix(folder).unwrap_or(&file).to_string_lossy().into(), of_file(&file))
        };
        Self {
            command,
            files: paths.iter().flat_map(|path| files_under(path)).map(hashed).collect(),
        }
    }

    /// The first thing that differs in `now`.
    pub(crate) fn change<'a>(&'a self, now: &'a Self) -> Option<&'a str> {
        // Where a program runs in place, a file that is new may be its own work.
        let added = now.files.keys().filter(|_| now.command.is_none());
        let mut files = self.files.keys().chain(added);
        let file = files.find(|&file| self.files.get(file) != now.files.get(file));
        file.map(String::as_str).or((self.command != now.command).then_some("its command"))
    }

    /// What its files hold, whatever they are called.
    pub(crate) fn content(&self) -> BTreeSet<&str> {
        self.files.values().map(String::as_str).collect()
    }
}

pub(crate) fn of_file(file: &Path) -> String {
    hash("", [file.into()])
}

pub(crate) fn hash(text: &str, files: impl IntoIterator<Item = PathBuf>) -> String {
    let mut hasher = fnv::FnvHasher::default();
    hasher.write(text.as_bytes());
    for file in files.into_iter().filter(|file| file.is_file()).flat_map(File::open) {
        let mut reader = BufReader::new(file);
        while let Ok(bytes @ [_, ..]) = reader.fill_buf() {
            let length = bytes.len();
            hasher.write(bytes);
            reader.consume(length);
        }
    }
    format!("{:016x}", hasher.finish())
}

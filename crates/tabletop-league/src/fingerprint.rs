//! Telling whether an entry has changed since its league began.

use crate::files::files_under;
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::hash::Hasher;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use tabletop_arena::BotCommand;

const SOURCE_EXTENSIONS: [&str; 5] = ["py", "js", "mjs", "java", "jar"];

/// Each file's hash, by its path from the entry's folder.
pub(crate) type FileHashes = BTreeMap<String, String>;

pub(crate) fn of_file(file: &Path) -> String {
    hash("", [file.into()])
}

pub(crate) fn of_files(folder: &Path, paths: &[PathBuf]) -> FileHashes {
    let hashed = |file: PathBuf| {
        (file.strip_prefix(folder).unwrap_or(&file).to_string_lossy().into(), of_file(&file))
    };
    paths.iter().flat_map(|path| files_under(path)).map(hashed).collect()
}

/// Of the command and the source that it plainly runs. It must stay as it is, since `league.json`
/// stores it.
pub(crate) fn of_code(command: &BotCommand, folder: &Path, owns_folder: bool) -> String {
    let words = command.words().map(|word| folder.join(word)).enumerate();
    // A later word that is not source may be a log, while the first two say what is run.
    let counted = words.filter(|(at, file)| *at < 2 || is_source(file));
    let mut files: Vec<_> = counted.map(|(_, file)| file).collect();
    if owns_folder {
        add_sources(folder, 3, &mut files);
    }
    hash(&command.to_string(), files)
}

fn hash(text: &str, files: impl IntoIterator<Item = PathBuf>) -> String {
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

fn is_source(file: &Path) -> bool {
    file.extension()
        .is_some_and(|end| SOURCE_EXTENSIONS.iter().any(|known| end.eq_ignore_ascii_case(known)))
}

fn add_sources(folder: &Path, depth: u32, files: &mut Vec<PathBuf>) {
    let mut paths: Vec<_> =
        fs::read_dir(folder).into_iter().flatten().flatten().map(|item| item.path()).collect();
    paths.sort();
    for path in paths {
        if is_source(&path) {
            files.push(path);
        } else if depth > 1 && path.is_dir() {
            add_sources(&path, depth - 1, files);
        }
    }
}

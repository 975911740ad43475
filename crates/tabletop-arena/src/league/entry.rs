//! One competitor.

use crate::BotCommand;
use std::fs::{self, File};
use std::hash::Hasher;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use tabletop::text::excerpt;
use tabletop_files::legacy_spellings;

const LONGEST_NAME: usize = 100;
const SOURCE_EXTENSIONS: [&str; 5] = ["py", "js", "mjs", "java", "jar"];

/// A bot that plays in a league.
#[derive(Clone, Debug)]
pub struct Entry {
    name: String,
    program: Option<Program>,
}

#[derive(Clone, Debug)]
pub(super) struct Program {
    pub(super) command: BotCommand,
    pub(super) folder: PathBuf,
    /// Whether the folder is this entry's alone, so that all the source in it is the bot's.
    pub(super) owns_folder: bool,
}

impl Entry {
    /// The bot of this name in the league's roster.
    pub fn built_in(name: &str) -> Self {
        Self { name: excerpt(name.trim(), LONGEST_NAME), program: None }
    }

    /// A program that is run in `folder`.
    pub fn outside(name: &str, command: BotCommand, folder: impl Into<PathBuf>) -> Self {
        Self::with_program(name, Program { command, folder: folder.into(), owns_folder: false })
    }

    pub(super) fn with_program(name: &str, program: Program) -> Self {
        Self { program: Some(program), ..Self::built_in(name) }
    }

    /// Its name, with any control codes spelled out.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// This entry under the one of `names` that another guess at its roster's encoding gave it.
    pub(super) fn as_known_among(&self, names: &[String]) -> Self {
        let spellings: Vec<_> = legacy_spellings(&self.name).collect();
        let is_same =
            |name: &&String| legacy_spellings(name).any(|bytes| spellings.contains(&bytes));
        let known = names.iter().filter(|_| !names.contains(&self.name)).find(is_same);
        Self { name: known.unwrap_or(&self.name).clone(), program: self.program.clone() }
    }

    pub(super) fn program(&self) -> Option<&Program> {
        self.program.as_ref()
    }

    /// Changes when the command does, or the bot's code. Other files in its folder do not count,
    /// as a bot may write some.
    pub(super) fn fingerprint(&self) -> String {
        let Some(Program { command, folder, owns_folder }) = &self.program else {
            return "built-in".into();
        };
        let words = command.words().map(|word| folder.join(word)).enumerate();
        // A later word that is not source may be a log, while the first two say what is run.
        let counted = words.filter(|(at, file)| *at < 2 || is_source(file));
        let mut files: Vec<_> = counted.map(|(_, file)| file).collect();
        if *owns_folder {
            add_sources(folder, 3, &mut files);
        }
        let mut hasher = fnv::FnvHasher::default();
        hasher.write(command.to_string().as_bytes());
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

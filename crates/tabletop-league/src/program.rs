//! An entry's program: its own files, and how it is compiled and started.

use crate::entries::programs::with_those_named;
use crate::fingerprint::{self, FileHashes};
use crate::machine::Machine;
use crate::stderr::{Stderr, gist};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::{process::Command, time::Duration};
use tabletop_arena::{BotCommand, Launch, Notes, OutsideBot};
use tempfile::TempDir;

/// The time that a compiler has, besides the start-up limit.
const COMPILING: Duration = Duration::from_secs(60);

#[derive(Clone, Debug)]
pub(crate) struct Program {
    pub(crate) command: BotCommand,
    pub(crate) compile: Option<BotCommand>,
    /// Where those are run.
    pub(crate) folder: PathBuf,
    place: Place,
    compiled: Arc<OnceLock<Result<(), Unready>>>,
}

#[derive(Clone, Debug)]
enum Place {
    /// It runs where it lies, as a roster's programs do.
    Original { own: Vec<PathBuf> },
    /// The fingerprints are of what was handed in, before the bot could write anything.
    Copy { root: PathBuf, code: String, files: FileHashes, _workspace: Option<Arc<TempDir>> },
}

/// Why a program cannot play, to follow its name, and the compiler's own words.
#[derive(Clone, Debug)]
pub(crate) struct Unready {
    pub(crate) fault: String,
    pub(crate) words: String,
}

impl Program {
    pub(crate) fn in_place(command: BotCommand, folder: PathBuf) -> Self {
        Self {
            command,
            compile: None,
            folder,
            place: Place::Original { own: Vec::new() },
            compiled: Arc::default(),
        }
    }

    /// One that has been copied to `root`. `code` is empty unless the program lay at the top of its hand-in.
    pub(crate) fn copied(command: BotCommand, folder: &Path, root: &Path, code: String) -> Self {
        let files = fingerprint::of_files(root, &[root.into()]);
        let place = Place::Copy { root: root.into(), code, files, _workspace: None };
        Self { place, ..Self::in_place(command, folder.into()) }
    }

    /// The copy is deleted with the last program that is in its workspace.
    pub(crate) fn kept_in(mut self, workspace: &Arc<TempDir>) -> Self {
        if let Place::Copy { _workspace, .. } = &mut self.place {
            *_workspace = Some(Arc::clone(workspace));
        }
        self
    }

    pub(crate) fn lay_at_the_top(&self) -> bool {
        !matches!(&self.place, Place::Copy { code, .. } if code.is_empty())
    }

    pub(crate) fn is_a_copy(&self) -> bool {
        matches!(self.place, Place::Copy { .. })
    }

    pub(crate) fn fingerprint(&self) -> String {
        match &self.place {
            Place::Original { .. } => fingerprint::of_code(&self.command, &self.folder, false),
            Place::Copy { code, .. } => code.clone(),
        }
    }

    pub(crate) fn file_hashes(&self) -> FileHashes {
        match &self.place {
            Place::Original { own } => fingerprint::of_files(&self.real_folder(), own),
            Place::Copy { files, .. } => files.clone(),
        }
    }

    fn real_folder(&self) -> PathBuf {
        self.folder.canonicalize().unwrap_or_default()
    }

    /// The files and folders that its command names, as behind `sh -c` or `java -cp`.
    fn named_paths(&self) -> Vec<PathBuf> {
        let folder = self.real_folder();
        let words = self
            .command
            .words()
            .flat_map(|word| word.split([' ', ':', ';', '=', '*']).chain([&**word]));
        let paths = words
            .flat_map(|word| ["", ".py", ".class"].map(|end| folder.join(format!("{word}{end}"))));
        let paths = paths
            .filter_map(|path| Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?)));
        paths
            .filter(|path| {
                path.is_file() || path.is_dir() && path.starts_with(&folder) && *path != folder
            })
            .collect()
    }

    /// Gives each program that runs in place its own files: what its command names, the widest
    /// folder round that in which no other's names anything, and the files that those name.
    pub(crate) fn share_out<'a>(programs: impl Iterator<Item = &'a mut Self>) {
        let mut programs: Vec<_> = programs
            .filter(|program| !program.is_a_copy())
            .map(|program| (program.named_paths(), program))
            .collect();
        let named: Vec<_> = programs.iter().map(|(paths, _)| paths.clone()).collect();
        for (at, (paths, program)) in programs.iter_mut().enumerate() {
            let others = || {
                named
                    .iter()
                    .enumerate()
                    .filter(|(other, _)| *other != at)
                    .flat_map(|(_, paths)| paths)
            };
            let folder = program.real_folder();
            let is_own = |part: &&Path| {
                part.starts_with(&folder)
                    && *part != folder
                    && !others().any(|other| other.starts_with(part))
            };
            let widest = |path: &PathBuf| {
                path.ancestors().take_while(is_own).last().unwrap_or(path).to_owned()
            };
            let beside =
                std::fs::read_dir(&folder).into_iter().flatten().flatten().map(|item| item.path());
            let beside = beside.filter(|file| file.is_file() && is_own(&&**file)).collect();
            program.place = Place::Original {
                own: with_those_named(paths.iter().map(widest).collect(), beside),
            };
        }
    }

    /// Compiles it, the first time.
    pub(crate) fn prepare(&self, machine: &Machine) -> Result<(), Unready> {
        let Some(compile) = &self.compile else { return Ok(()) };
        let compile = || {
            let words = Stderr::default();
            let compiler = self.start(compile, machine, Notes::new(words.listener()));
            let fault = match compiler.run_to_its_end(COMPILING + machine.limits.start) {
                Ok(true) => return Ok(()),
                Ok(false) => {
                    format!("did not compile{}", gist(": ", words.first(&self.folder).lines()))
                }
                Err(error) => {
                    machine.note_if_ours(&error);
                    error.to_string()
                }
            };
            Err(Unready { fault, words: words.first(&self.folder) })
        };
        self.compiled.get_or_init(compile).clone()
    }

    pub(crate) fn bot(&self, machine: &Machine, notes: Notes) -> OutsideBot {
        self.start(&self.command, machine, notes)
    }

    fn start(&self, command: &BotCommand, machine: &Machine, notes: Notes) -> OutsideBot {
        let cell = machine.sandbox.as_ref().map(|sandbox| match &self.place {
            Place::Original { own } => sandbox.cell(own, None),
            Place::Copy { root, .. } => sandbox.cell(&[], Some(root)),
        });
        let prepare = Arc::new(move |command: Command| {
            let mut command =
                cell.as_ref().map(|cell| cell.confine(&command)).unwrap_or(Ok(command))?;
            command.env("PYTHONDONTWRITEBYTECODE", "1");
            Ok(command)
        });
        let launch = Launch {
            command: command.clone(),
            folder: Some(self.folder.clone()),
            notes: Some(notes),
            prepare,
        };
        OutsideBot::with(launch, machine.limits.clone())
    }
}

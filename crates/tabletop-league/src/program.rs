//! A program, and how it is started.

use crate::failure::{Failure, FaultKind};
use crate::{fingerprint::Fingerprint, hand_in::HandIn, machine::Machine};
use crate::{sandbox::cell::Cell, stderr::Stderr};
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};
use std::{fs, process::Command, sync::Arc, time::Duration};
use tabletop::text::excerpt;
use tabletop_arena::{BotCommand, Launch, Limits, Notes, OutsideBot};

/// The time that a compiler has, besides the start-up limit.
const COMPILING: Duration = Duration::from_secs(60);

/// One program, with each way to start it from the likeliest.
pub(crate) type Candidate = Vec<Program>;

#[derive(Clone, Debug)]
pub(crate) struct Program {
    /// Its file in its hand-in, or for a roster its command.
    pub(crate) name: String,
    pub(crate) command: BotCommand,
    /// The command as its author would type it.
    pub(crate) shown_command: String,
    /// Where it is run. A relative one is within its own copy.
    pub(crate) folder: PathBuf,
    /// The folder that each of its processes gets a copy of.
    pub(crate) original: Option<PathBuf>,
    /// What else it may read in a sandbox.
    pub(crate) readable: Vec<PathBuf>,
    /// Why it cannot even be started.
    pub(crate) failure: Option<Failure>,
}

/// What is run and where, as a student could try it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Way {
    pub command: String,
    /// It is within the hand-in, and `None` for the top of that.
    pub folder: Option<String>,
}

impl Program {
    /// One that is run in an empty folder of its own.
    pub(crate) fn tool(command: BotCommand, readable: Vec<PathBuf>) -> Self {
        let shown_command = excerpt(&command.to_string(), 1_000);
        let name = excerpt(&shown_command, 200);
        Self {
            name,
            command,
            shown_command,
            folder: PathBuf::new(),
            original: None,
            readable,
            failure: None,
        }
    }

    /// One that is run where it lies, as a roster's programs are.
    pub(crate) fn in_place(command: BotCommand, folder: &Path) -> Self {
        let folder =
            folder.canonicalize().or_else(|_| std::path::absolute(folder)).unwrap_or_default();
        Self { folder, ..Self::tool(command, Vec::new()) }
    }

    /// The program in this `file` of a hand-in, which is started in the copy of this `folder`.
    pub(crate) fn copied(
        hand_in: &HandIn,
        file: &Path,
        command: BotCommand,
        folder: &Path,
    ) -> Self {
        Self {
            name: hand_in.shown(file),
            folder: folder.strip_prefix(hand_in.tree()).unwrap_or(Path::new("")).into(),
            original: Some(hand_in.tree()),
            ..Self::tool(command, vec![hand_in.home.clone()])
        }
    }

    /// It tells one way to start a program from another.
    pub(crate) fn way(&self) -> Way {
        let folder = self.original.as_ref().map(|_| HandIn::as_handed_in(&self.folder));
        Way {
            command: self.shown_command.clone(),
            folder: folder.filter(|folder| !folder.is_empty()),
        }
    }

    /// For one that runs in place.
    pub(crate) fn fingerprint(&self) -> Fingerprint {
        Fingerprint::of(&self.folder, &self.readable, Some(self.command.to_string()))
    }

    /// Runs a program that needs no input. If it succeeds, the folder that it ran in becomes `folder`.
    pub(crate) fn run_into(&self, folder: &Path, machine: &Machine) -> Result<(), Failure> {
        let words = Stderr::default();
        let (process, cell) =
            self.bot(machine, machine.limits.clone(), Notes::new(words.listener()));
        let limit = COMPILING + machine.limits.start;
        let ended = process.run_to_its_end(limit);
        let failure = match (cell.take_excess(), ended) {
            (Some(excess), _) => Failure::new(FaultKind::Limit, excess),
            (_, Ok(Some((status, _)))) if status.success() => {
                return fs::rename(&cell.scratch, folder).map_err(|why| machine.failure(&why));
            }
            (_, Ok(Some(_))) => Failure::new(FaultKind::Crash, "could not be compiled".into()),
            (_, Ok(None)) => {
                Failure::new(FaultKind::Timeout, format!("was not compiled within {limit:?}"))
            }
            (_, Err(error)) => Failure::new(machine.kind_of(&error), error.to_string()),
        };
        Err(Failure { words: words.take_last(&cell.scratch), ..failure })
    }

    pub(crate) fn bot(
        &self,
        machine: &Machine,
        limits: Limits,
        notes: Notes,
    ) -> (OutsideBot, Arc<Cell>) {
        let cell = Arc::new(Cell::new(machine.new_path(), self.original.clone()));
        let (own_cell, sandbox, readable) =
            (Arc::clone(&cell), machine.sandbox.clone(), self.readable.clone());
        let prepare = Arc::new(move |mut command: Command| {
            own_cell.refill()?;
            if let Some(sandbox) = &sandbox {
                command = sandbox.confine(&command, &readable, &own_cell.scratch)?;
            }
            command.env("PYTHONDONTWRITEBYTECODE", "1");
            Ok(command)
        });
        let mut launch = Launch {
            folder: Some(cell.scratch.join(&self.folder)),
            notes: Some(notes),
            prepare,
            ..Launch::new(self.command.clone())
        };
        if machine.sandbox.is_some() {
            let (watch, cell) = (Arc::clone(&machine.watch), Arc::clone(&cell));
            launch.watch = Arc::new(move |pid| Box::new(watch.add(pid, &cell)));
        }
        (OutsideBot::with(launch, limits), cell)
    }
}

//! How a bot's program is run, and why it might not start.

use super::command::BotCommand;
use super::error::{BotError, shown};
use super::{group::Guard, pipes::Notes};
use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::{self, Path, PathBuf};
use std::{process::Command, sync::Arc};

type Prepare = dyn Fn(Command) -> io::Result<Command> + Send + Sync;

/// What an [`OutsideBot`](crate::OutsideBot) runs, and where.
pub struct Launch {
    pub command: BotCommand,
    /// Where it runs, and where a program such as `./bot` is looked for.
    pub folder: Option<PathBuf>,
    /// Without it, the bot's standard error goes to this program's.
    pub notes: Option<Notes>,
    /// Changes the command before each start, as a sandbox does.
    pub prepare: Arc<Prepare>,
    /// Called with each new process's id. What it gives is dropped just before that and its children are killed.
    pub watch: Arc<dyn Fn(u32) -> Guard + Send + Sync>,
}

impl Launch {
    pub fn new(command: BotCommand) -> Self {
        Self {
            command,
            folder: None,
            notes: None,
            prepare: Arc::new(Ok),
            watch: Arc::new(|_| Box::new(())),
        }
    }

    /// The command to spawn, with its streams still to be set.
    pub(super) fn command(&self) -> io::Result<Command> {
        // Systems differ over whether a relative program is looked for in the new folder.
        let mut command = match self.folder.is_some() && self.is_path() {
            true => Command::new(path::absolute(self.file())?),
            false => Command::new(&self.command.program),
        };
        command.args(&self.command.arguments);
        command = (self.prepare)(command)?;
        // The system would hand such a file to `sh`, whatever language it is in.
        if let Some(line) =
            self.first_line().filter(|line| self.is_path() && lacks_interpreter(line))
        {
            let why = match line.starts_with("\u{feff}#!".as_bytes()) {
                true => "a byte-order mark comes before its #!: save the file without one",
                false => "the file does not begin with #!, so put its interpreter before it",
            };
            return Err(io::Error::new(ErrorKind::InvalidData, why));
        }
        // Otherwise the order of a set differs from run to run, and a seed cannot repeat a game.
        command.env("PYTHONHASHSEED", std::env::var_os("PYTHONHASHSEED").unwrap_or("0".into()));

        if let Some(folder) = &self.folder {
            command.current_dir(folder);
        }
        Ok(command)
    }

    /// The error for a program that did not start, with a likelier reason than the system's.
    pub(super) fn explain(&self, cause: io::Error) -> BotError {
        let program = shown(self.command.program.as_bytes());
        let why = match cause.kind() {
            _ if self.folder.as_ref().is_some_and(|folder| !folder.is_dir()) => {
                Some("the folder to run it in does not exist".into())
            }
            ErrorKind::NotFound if !self.is_path() && self.file().is_file() => Some(format!(
                "it is not on the PATH; for the file in this folder write ./{program}"
            )),
            ErrorKind::NotFound if !self.is_path() => Some("it is not on the PATH".into()),
            ErrorKind::NotFound if self.has_crlf_interpreter() => Some(CRLF.into()),
            ErrorKind::NotFound => self.interpreter_line().map(|line| {
                format!("the interpreter that its first line names is missing: {}", shown(&line))
            }),
            ErrorKind::PermissionDenied if self.file().is_dir() => Some("it is a folder".into()),
            ErrorKind::PermissionDenied if self.first_line().is_some() => Some(format!(
                "it may not be executed: run chmod +x {program}, or put its interpreter before it"
            )),
            _ => None,
        };
        let cause = why.map(|why: String| io::Error::new(cause.kind(), why)).unwrap_or(cause);
        BotError::Missing { program, cause }
    }

    /// With `#!/usr/bin/env`, a CRLF shows only as an exit before the first answer.
    pub(super) fn explain_early_exit(&self) -> Option<BotError> {
        (self.is_path() && self.has_crlf_interpreter())
            .then(|| self.explain(ErrorKind::NotFound.into()))
    }

    /// Whether the program is named by a path, and so is not looked for on the `PATH`.
    fn is_path(&self) -> bool {
        self.command.program.contains(path::is_separator)
    }

    fn file(&self) -> PathBuf {
        self.folder.as_deref().unwrap_or(Path::new("")).join(&self.command.program)
    }

    /// The start of the program's first line. Only Unix goes by it.
    fn first_line(&self) -> Option<Vec<u8>> {
        let file = Some(self.file()).filter(|file| cfg!(unix) && file.is_file())?;
        let mut start = Vec::new();
        File::open(file).ok()?.take(256).read_to_end(&mut start).ok()?;
        // A binary file has no lines.
        let end = start.iter().position(|&byte| byte == b'\n').filter(|_| !start.contains(&0));
        start.truncate(end.unwrap_or(start.len()));
        Some(start)
    }

    fn interpreter_line(&self) -> Option<Vec<u8>> {
        self.first_line().filter(|line| line.starts_with(b"#!"))
    }

    fn has_crlf_interpreter(&self) -> bool {
        self.interpreter_line().is_some_and(|line| line.ends_with(b"\r"))
    }
}

const CRLF: &str = "its #! line ends in CRLF, as Windows saves it: save the file with LF line ends";

fn lacks_interpreter(first_line: &[u8]) -> bool {
    !first_line.starts_with(b"#!") && !first_line.contains(&0)
}

//! Confining a league's programs, on Linux.
//!
//! A program is started by way of this same one, which confines itself and then becomes it.

#[cfg(target_os = "linux")]
mod linux;
pub(crate) mod runtimes;

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;
use tempfile::TempDir;

/// As the first argument, it asks this program to become a confined one.
const ENTER: &str = "--enter-the-sandbox";
/// Java would size its heap by the machine, and not by the limit.
const JAVA_FLAGS: [&str; 4] = ["-Xms32m", "-Xmx640m", "-XX:+UseSerialGC", "-XX:-UsePerfData"];

/// What every confined program may use.
#[derive(Clone, Debug)]
pub struct Sandbox(Arc<runtimes::Runtimes>);

/// What one program may use.
#[derive(Clone, Debug)]
pub(crate) struct Cell {
    sandbox: Sandbox,
    own: Vec<PathBuf>,
    /// Or why one could not be made.
    scratch: Result<(PathBuf, Option<Arc<TempDir>>), io::ErrorKind>,
}

impl Sandbox {
    /// Finds the languages' runtimes, and tries confining a program. No program may be able to read
    /// the `secrets`.
    pub fn new(secrets: &[&Path]) -> Result<Self, String> {
        if cfg!(not(target_os = "linux")) {
            return Err("only Linux can".into());
        }
        let sandbox = Self(Arc::new(runtimes::Runtimes::find()));
        for secret in secrets.iter().copied().chain([&*std::env::temp_dir()]) {
            let whole = std::path::absolute(secret).unwrap_or_default();
            let real =
                whole.ancestors().find_map(|part| part.canonicalize().ok()).unwrap_or_default();
            if let Some(open) = sandbox.0.readable.iter().find(|open| real.starts_with(open)) {
                return Err(format!(
                    "they need {}, and so could read {}",
                    open.display(),
                    secret.display()
                ));
            }
        }
        let tried = sandbox
            .cell(&[], None)
            .confine(&Command::new("true"))
            .and_then(|mut probe| probe.output());
        match tried.map_err(|why| why.to_string())? {
            tried if tried.status.success() => Ok(sandbox),
            tried => Err(String::from_utf8_lossy(&tried.stderr).trim().into()),
        }
    }

    /// A program may read its `own` files. It may write to `scratch`, or else to a new folder.
    pub(crate) fn cell(&self, own: &[PathBuf], scratch: Option<&Path>) -> Cell {
        let scratch = match scratch {
            Some(folder) => Ok((folder.into(), None)),
            None => TempDir::with_prefix("league-")
                .map(|folder| (folder.path().into(), Some(Arc::new(folder))))
                .map_err(|why| why.kind()),
        };
        let runtimes = own.iter().flat_map(|path| runtimes::installation_of(path));
        Cell { sandbox: self.clone(), own: own.iter().cloned().chain(runtimes).collect(), scratch }
    }
}

impl Cell {
    /// The command that runs `command` confined. Nothing of our environment reaches it.
    pub(crate) fn confine(&self, command: &Command) -> io::Result<Command> {
        let (runtimes, (scratch, _)) =
            (&self.sandbox.0, self.scratch.as_ref().map_err(|&why| why)?);
        let name = Path::new(command.get_program());
        let program = runtimes::on_path(name, &runtimes.path).ok_or(io::ErrorKind::NotFound)?;
        let java_flags = JAVA_FLAGS
            .iter()
            .map(|&flag| flag.into())
            .chain([format!("-Djava.io.tmpdir={}", scratch.display())]);
        let flags: Vec<String> = match name.file_name().and_then(|name| name.to_str()) {
            Some("java") => java_flags.collect(),
            Some("javac") => java_flags.map(|flag| format!("-J{flag}")).collect(),
            _ => Vec::new(),
        };
        let mut confined = Command::new("/proc/self/exe");
        confined.arg(ENTER).arg(scratch).args(&runtimes.readable).args(&self.own);
        confined.arg("--").arg(program).args(flags).args(command.get_args());
        confined.env_clear().envs(runtimes.variables.iter().cloned()).env("PATH", &runtimes.path);
        confined.env("HOME", scratch).env("TMPDIR", scratch);
        Ok(confined)
    }
}

/// Call it first thing in `main`. If the program was started to become a confined one, it does so.
pub fn enter_sandbox_if_asked(arguments: &[OsString]) {
    let [_, first, scratch, rest @ ..] = arguments else { return };
    let Some(end) = rest.iter().position(|word| word == "--").filter(|_| first == ENTER) else {
        return;
    };
    #[cfg(target_os = "linux")]
    eprintln!("{}", linux::enter(scratch.as_ref(), &rest[..end], &rest[end + 1..]));
    _ = (scratch, end);
    std::process::exit(126);
}

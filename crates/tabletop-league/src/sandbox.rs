//! Confining a league's programs, on Linux.
//!
//! A program is started by way of this same one, which confines itself and then becomes it.

pub(crate) mod cell;
#[cfg(target_os = "linux")]
mod linux;
mod runtimes;
pub(crate) mod watch;

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;

/// As the first argument, it asks this program to become a confined one.
const ENTER: &str = "--enter-the-sandbox";
/// Java would size its heap and its threads by the machine, and not by the limits.
const JAVA_OPTIONS: &str =
    "-Xms32m -Xmx640m -XX:+UseSerialGC -XX:-UsePerfData -XX:ActiveProcessorCount=2";

/// And so would NumPy and its like.
const THREAD_COUNTS: [&str; 3] = ["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"];

/// What a program that has crashed is told, as its error may not show that the sandbox is the cause.
pub(crate) const WHAT_IS_REFUSED: &str = "It ran in the sandbox, which allows no network, no files but its own, \
    and no shared memory, so Python's multiprocessing does not work.";

/// What every confined program may use.
#[derive(Clone, Debug)]
pub struct Sandbox(Arc<runtimes::Runtimes>);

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
        let tried = sandbox.confine(&Command::new("true"), &[], Path::new("/dev/null"));
        match tried.and_then(|mut probe| probe.output()).map_err(|why| why.to_string())? {
            tried if tried.status.success() => Ok(sandbox),
            tried => Err(String::from_utf8_lossy(&tried.stderr).trim().into()),
        }
    }

    /// The command that runs `command` confined. It may read its `own` files, and write to `scratch`.
    /// Nothing of our environment reaches it.
    pub(crate) fn confine(
        &self,
        command: &Command,
        own: &[PathBuf],
        scratch: &Path,
    ) -> io::Result<Command> {
        let (runtimes, name) = (&self.0, Path::new(command.get_program()));
        let program = runtimes::on_path(name, &runtimes.path).ok_or(io::ErrorKind::NotFound)?;
        let mut confined = Command::new("/proc/self/exe");
        confined.arg(ENTER).arg(scratch).args(&runtimes.readable).args(own);
        confined.args(own.iter().flat_map(|path| runtimes::installation_of(path)));
        confined.arg("--").arg(program).args(command.get_args());
        confined.env_clear().envs(runtimes.variables.iter().cloned()).env("PATH", &runtimes.path);
        confined
            .env("HOME", scratch)
            .env("TMPDIR", scratch)
            .envs(THREAD_COUNTS.map(|name| (name, "1")));
        confined.env(
            "JAVA_TOOL_OPTIONS",
            format!("{JAVA_OPTIONS} '-Djava.io.tmpdir={}'", scratch.display()),
        );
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

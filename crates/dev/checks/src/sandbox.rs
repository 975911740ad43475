//! Runs a program as a user would, in a folder of its own.

use std::fs::{self, File};
use std::io::Write;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use tempfile::{NamedTempFile, TempDir};

/// An empty folder to run in, with a home folder of its own.
pub struct Sandbox {
    program: &'static str,
    folder: TempDir,
    home: TempDir,
}

/// A program that is running, with its input open.
pub struct Running {
    child: Child,
    out: NamedTempFile,
    err: NamedTempFile,
}

/// What a program did.
#[derive(Debug)]
pub struct Ran {
    /// The exit status: `None` if a signal killed it.
    pub status: Option<i32>,
    /// The signal that killed it.
    pub signal: Option<i32>,
    /// Standard output.
    pub out: String,
    /// Standard error.
    pub err: String,
}

/// This only keeps a broken test from hanging.
const LIMIT: Duration = Duration::from_secs(120);

/// Waits until `done`.
pub fn wait_until(what: &str, mut done: impl FnMut() -> bool) {
    let began = Instant::now();
    while !done() {
        assert!(began.elapsed() < LIMIT, "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(2));
    }
}

/// Tests that run in the background start with Ctrl-C ignored, and a program would inherit that.
/// It does not inherit a handler, so this installs one that does what the default does.
#[cfg(unix)]
fn stop_ignoring_signals() {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT};
    static ONCE: std::sync::Once = std::sync::Once::new();
    ONCE.call_once(|| {
        for signal in [SIGHUP, SIGINT, SIGQUIT] {
            let always = std::sync::Arc::new(true.into());
            signal_hook::flag::register_conditional_default(signal, always).unwrap();
        }
    });
}

impl Sandbox {
    /// For the program at this path.
    pub fn new(program: &'static str) -> Self {
        #[cfg(unix)]
        stop_ignoring_signals();
        Self { program, folder: TempDir::new().unwrap(), home: TempDir::new().unwrap() }
    }

    /// The path of a file in the folder.
    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Writes a file in the folder.
    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    /// Reads a file in the folder.
    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The names in the folder, in order.
    pub fn files(&self) -> Vec<String> {
        let entries = fs::read_dir(self.folder.path()).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// The program with `arguments`, which are split as a shell would.
    pub fn command(&self, arguments: &str) -> Command {
        self.inside(self.program, &shlex::split(arguments).unwrap())
    }

    /// A shell script, in which `$0` is the program.
    pub fn script(&self, script: &str) -> Command {
        self.inside("sh", &["-c", script, self.program].map(String::from))
    }

    fn inside(&self, program: &str, arguments: &[String]) -> Command {
        let mut command = Command::new(program);
        command.args(arguments).current_dir(&self.folder).env("HOME", self.home.path());
        // `HOME` does not move the user's folders on Windows.
        command.env("TABLETOP_STATE_HOME", self.state_home()).env("LC_ALL", "C.UTF-8");
        command.env_remove("XDG_STATE_HOME").env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE");
        command
    }

    /// Runs the program with no input.
    pub fn run(&self, arguments: &str) -> Ran {
        self.typing(arguments, "")
    }

    /// Runs the program with this input.
    pub fn typing(&self, arguments: &str, input: impl AsRef<[u8]>) -> Ran {
        let mut running = self.start(arguments);
        running.type_in(input);
        running.finish()
    }

    /// Runs a shell script with no input. In it, `$0` is the program.
    pub fn run_script(&self, script: &str) -> Ran {
        Running::new(self.script(script)).finish()
    }

    /// Runs the command that the program printed after `label` in `text`, as a user who pasted it
    /// into a shell would, with `more` added to it.
    #[track_caller]
    pub fn run_printed(&self, text: &str, label: &str, more: &str) -> Ran {
        let (_, after) =
            text.rsplit_once(label).unwrap_or_else(|| panic!("no {label:?} in {text}"));
        let (program, rest) = after.trim_start().lines().next().unwrap().split_once(' ').unwrap();
        assert!(self.program.ends_with(program), "{program} is not this program");
        self.run_script(&format!("exec \"$0\" {rest} {more}"))
    }

    /// Where the programs keep what they are not asked to keep.
    pub fn state_home(&self) -> PathBuf {
        self.home.path().join("state")
    }

    /// Starts the program and leaves it running.
    pub fn start(&self, arguments: &str) -> Running {
        Running::new(self.command(arguments))
    }
}

impl Running {
    /// Starts `command`.
    pub fn new(mut command: Command) -> Self {
        let (out, err) = (NamedTempFile::new().unwrap(), NamedTempFile::new().unwrap());
        let append = |file: &NamedTempFile| File::options().append(true).open(file).unwrap();
        let child = command
            .stdin(Stdio::piped())
            .stdout(append(&out))
            .stderr(append(&err))
            .spawn()
            .unwrap();
        Self { child, out, err }
    }

    /// Types. The program may have left before reading it all.
    pub fn type_in(&mut self, input: impl AsRef<[u8]>) {
        _ = self.child.stdin.as_mut().unwrap().write_all(input.as_ref());
    }

    /// Waits until the program has printed `text`.
    pub fn wait_for(&self, text: &str) {
        wait_until(text, || String::from_utf8_lossy(&fs::read(&self.out).unwrap()).contains(text));
    }

    /// Waits until the program has a handler for the signal of this number.
    #[cfg(target_os = "linux")]
    pub fn wait_until_it_catches(&self, number: i32) {
        wait_until("a signal handler", || {
            let status = fs::read_to_string(format!("/proc/{}/status", self.child.id())).unwrap();
            let mask = status.lines().find_map(|line| line.strip_prefix("SigCgt:")).unwrap();
            u128::from_str_radix(mask.trim(), 16).unwrap() >> (number - 1) & 1 == 1
        });
    }

    /// Waits until the program's main thread is waiting for something.
    #[cfg(target_os = "linux")]
    pub fn wait_until_it_sleeps(&self) {
        let status = || fs::read_to_string(format!("/proc/{}/status", self.child.id())).unwrap();
        wait_until("the program to block", || status().contains("State:\tS"));
    }

    /// Sends a signal by number.
    #[cfg(unix)]
    pub fn send(&self, number: i32) {
        use rustix::process::{Pid, Signal, kill_process};
        let signal = Signal::from_named_raw(number).unwrap();
        kill_process(Pid::from_child(&self.child), signal).unwrap();
    }

    /// Sends a signal by number, and waits for the end with the input still open.
    #[cfg(unix)]
    pub fn signal(self, number: i32) -> Ran {
        self.send(number);
        self.wait()
    }

    /// Closes the input, and waits for the end.
    pub fn finish(mut self) -> Ran {
        self.child.stdin = None;
        self.wait()
    }

    fn wait(mut self) -> Ran {
        wait_until("the program to end", || self.child.try_wait().unwrap().is_some());
        let [out, err] = [&self.out, &self.err].map(|file| fs::read_to_string(file).unwrap());
        assert!(!err.contains("panicked"), "{err}");
        let status = self.child.wait().unwrap();
        #[cfg(unix)]
        let signal = std::os::unix::process::ExitStatusExt::signal(&status);
        #[cfg(not(unix))]
        let signal = None;
        Ran { status: status.code(), signal, out, err }
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

impl Ran {
    /// Standard output, from a run that must have succeeded.
    #[track_caller]
    pub fn ok(self) -> String {
        assert_eq!(self.status, Some(0), "{}", self.err);
        self.out
    }

    /// The one line of JSON from a run that must have succeeded.
    #[track_caller]
    pub fn json(self) -> serde_json::Value {
        serde_json::from_str(&self.ok()).unwrap()
    }

    /// Checks the status that a shell would give, and that standard error has each of `words`.
    #[track_caller]
    pub fn ends(self, status: i32, words: &[&str]) -> Self {
        assert_eq!(self.status.or(self.signal.map(|n| 128 + n)), Some(status), "{}", self.err);
        words
            .iter()
            .for_each(|word| assert!(self.err.contains(word), "no {word:?} in {:?}", self.err));
        self
    }
}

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
    /// Standard output.
    pub out: String,
    /// Standard error.
    pub err: String,
}

/// Waits until `done`. The limit only keeps a broken test from hanging.
pub fn wait_until(what: &str, mut done: impl FnMut() -> bool) {
    let began = Instant::now();
    while !done() {
        assert!(began.elapsed() < Duration::from_secs(120), "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(2));
    }
}

impl Sandbox {
    /// For the program at this path.
    pub fn new(program: &'static str) -> Self {
        Self { program, folder: TempDir::new().unwrap(), home: TempDir::new().unwrap() }
    }

    /// The path of a file in the folder.
    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Writes a file in the folder.
    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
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
        command.env_remove("XDG_STATE_HOME").env_remove("NO_COLOR");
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

    /// Sends a signal by number, and waits for the end with the input still open.
    #[cfg(unix)]
    pub fn signal(self, number: i32) -> Ran {
        use rustix::process::{Pid, Signal, kill_process};
        kill_process(Pid::from_child(&self.child), Signal::from_named_raw(number).unwrap())
            .unwrap();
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
        Ran { status: self.child.wait().unwrap().code(), out, err }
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

    /// Checks the exit status, and that standard error has each of `words`.
    #[track_caller]
    pub fn ends(self, status: i32, words: &[&str]) -> Self {
        assert_eq!(self.status, Some(status), "{}", self.err);
        words
            .iter()
            .for_each(|word| assert!(self.err.contains(word), "no {word:?} in {:?}", self.err));
        self
    }
}

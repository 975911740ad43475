//! Runs a program on a real pseudo-terminal, and models the screen that a person would see.

use crate::sandbox::wait_until;
use portable_pty::{Child, CommandBuilder, ExitStatus, MasterPty, PtySize, native_pty_system};
use std::io::{Read, Write};
use std::process::Command;
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};

/// A program at a terminal.
pub struct Terminal {
    child: Box<dyn Child + Send + Sync>,
    pty: Box<dyn MasterPty + Send>,
    keyboard: Box<dyn Write + Send>,
    output: Arc<Mutex<Vec<u8>>>,
    reader: JoinHandle<()>,
    size: PtySize,
    /// How much output there was when a key was last pressed.
    answered_at: usize,
}

impl Terminal {
    /// Starts `command` in a window of this size.
    pub fn start(command: &Command, columns: u16, rows: u16) -> Self {
        let mut builder = CommandBuilder::new(command.get_program());
        builder.args(command.get_args());
        builder.cwd(command.get_current_dir().expect("a sandbox sets the folder"));
        builder.env("TERM", "xterm-256color");
        for (name, value) in command.get_envs() {
            match value {
                Some(value) => builder.env(name, value),
                None => builder.env_remove(name),
            }
        }
        let size = PtySize { rows, cols: columns, ..PtySize::default() };
        let pair = native_pty_system().openpty(size).unwrap();
        let child = pair.slave.spawn_command(builder).unwrap();
        let (pty, output) = (pair.master, Arc::<Mutex<Vec<u8>>>::default());
        let (mut source, written) = (pty.try_clone_reader().unwrap(), Arc::clone(&output));
        let reader = thread::spawn(move || {
            let mut buffer = [0; 4096];
            while let Ok(length @ 1..) = source.read(&mut buffer) {
                written.lock().unwrap().extend(&buffer[..length]);
            }
        });
        Self {
            child,
            keyboard: pty.take_writer().unwrap(),
            pty,
            output,
            reader,
            size,
            answered_at: 0,
        }
    }

    /// Presses these keys.
    pub fn press(&mut self, keys: &str) {
        self.answered_at = self.output.lock().unwrap().len();
        self.keyboard.write_all(keys.as_bytes()).unwrap();
    }

    /// Waits for the next prompt, and gives the screen that it is on.
    pub fn prompt(&mut self) -> String {
        let mut text = String::new();
        wait_until("a prompt", || {
            let is_new = self.output.lock().unwrap()[self.answered_at..].contains(&b'\n');
            let screen = self.screen();
            let (row, column) = screen.cursor_position();
            let line = match column {
                // A prompt that fills its row leaves the cursor on the next.
                0 if row > 0 => Some(screen.contents_between(row - 1, 0, row - 1, self.size.cols))
                    .filter(|above| above.chars().count() == usize::from(self.size.cols))
                    .unwrap_or_default(),
                _ => screen.contents_between(row, 0, row, column),
            };
            text = screen.contents();
            assert!(!self.reader.is_finished(), "the program ended:\n{text}");
            is_new
                && ["): ", ")? ", "Enter. ", "screen. ", "turn) "]
                    .iter()
                    .any(|end| line.ends_with(end))
        });
        text
    }

    /// Waits for the next prompt and answers it. Gives the screen as it was when it asked.
    pub fn answer(&mut self, line: &str) -> String {
        let screen = self.prompt();
        self.press(&format!("{line}\r"));
        screen
    }

    /// Waits until the program has written `text`.
    pub fn wait_for(&self, text: &str) {
        wait_until(text, || self.raw().contains(text));
    }

    /// The screen now.
    pub fn screen(&self) -> vt100::Screen {
        let mut parser = self.model(self.size.rows);
        parser.process(&self.output.lock().unwrap());
        parser.screen().clone()
    }

    fn model(&self, rows: u16) -> vt100::Parser {
        vt100::Parser::new(rows.try_into().unwrap(), self.size.cols.try_into().unwrap(), 0)
    }

    /// Everything that the program has written, control codes included.
    pub fn raw(&self) -> String {
        String::from_utf8_lossy(&self.output.lock().unwrap()).into()
    }

    /// The lines so far that were too wide, so that the terminal had to break them.
    pub fn overflowing_lines(&self) -> Vec<String> {
        let mut parser = self.model(4_000);
        parser.process(self.raw().replace("\x1b[H\x1b[2J", "").as_bytes());
        let rows = (0..).zip(parser.screen().rows(0, self.size.cols));
        rows.filter(|&(row, _)| parser.screen().row_wrapped(row)).map(|(_, text)| text).collect()
    }

    /// Whether the terminal shows what is typed, as a shell expects to find it.
    pub fn echoes(&self) -> bool {
        format!("{:?}", self.pty.get_termios().unwrap().local_flags)
            .split(['(', ' ', ')'])
            .any(|flag| flag == "ECHO")
    }

    /// Waits for the program's end, and for the last of its output.
    pub fn finish(&mut self) -> ExitStatus {
        wait_until("the program to end", || self.reader.is_finished());
        self.child.wait().unwrap()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        _ = self.child.kill();
    }
}

//! Standard input and output. No wait here outlasts a signal, and no closed pipe is a panic.

mod asking;

pub use asking::Prompt;

use crate::flags::{Colour, LookFlags};
use crate::look::{Look, locale_is_unicode};
use crate::signals::{Hangup, Signals};
use crate::text::wrapped;
use anstream::{AutoStream, adapter::strip_str};
use indicatif::{ProgressBar, ProgressStyle};
use std::cell::{Cell, RefCell};
use std::fmt::Display;
use std::io::{self, ErrorKind, IsTerminal, Stdin, Stdout, Write};
use std::sync::{Arc, atomic::AtomicBool};
use std::time::{Duration, Instant};
use tabletop::Stop;
use tabletop::text::{excerpt, is_control};
use tabletop_arena::courier::Courier;

/// The run stops here: the person quit, input ended, output closed, or a signal came.
#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("stopped")]
pub struct Halt;

impl From<Halt> for Stop {
    fn from(_: Halt) -> Self {
        Self::Quit
    }
}

/// The program's one way in and out.
#[derive(Debug)]
pub struct Console {
    program: &'static str,
    look: Look,
    signals: Signals,
    input: Courier<Stdin>,
    output: Courier<Stdout>,
    to_terminal: bool,
    colour: bool,
    unwritten: RefCell<String>,
    closed: Cell<bool>,
    /// Why input or output broke, where that is a failure and not just its end.
    failure: RefCell<Option<String>>,
}

impl Console {
    pub(crate) fn new(program: &'static str, flags: &LookFlags) -> io::Result<Self> {
        let to_terminal = io::stdout().is_terminal();
        let capable = to_terminal && std::env::var_os("TERM").is_none_or(|term| term != "dumb");
        let look = Look { rich: capable && !flags.plain, unicode: locale_is_unicode() };
        let declined = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
        let colour =
            flags.color == Colour::Always || flags.color == Colour::Auto && look.rich && !declined;
        Ok(Self {
            program,
            look,
            signals: Signals::watch()?,
            input: Courier::new(io::stdin())?,
            output: Courier::new(io::stdout())?,
            to_terminal,
            colour,
            unwritten: RefCell::default(),
            closed: Cell::default(),
            failure: RefCell::default(),
        })
    }

    /// What the output can show.
    pub fn look(&self) -> Look {
        self.look
    }

    /// Whether a person is at a terminal.
    pub fn is_interactive(&self) -> bool {
        io::stdin().is_terminal() && self.to_terminal
    }

    /// Adds to standard output, wrapped to fit at a terminal.
    pub fn print(&self, text: &str) {
        if self.look.rich {
            self.print_unwrapped(&wrapped(text))
        } else {
            self.print_unwrapped(text)
        }
    }

    /// Adds to standard output as it is, for JSON and for commands that will be copied.
    pub fn print_unwrapped(&self, text: &str) {
        self.unwritten.borrow_mut().push_str(text);
        if self.unwritten.borrow().len() > 32 << 10 {
            self.flush();
        }
    }

    /// Prints `value` as one line of JSON.
    pub fn print_json(&self, value: &impl serde::Serialize) -> anyhow::Result<()> {
        self.print_unwrapped(&(serde_json::to_string(value)? + "\n"));
        Ok(())
    }

    /// Prints a line about the run: on standard error if standard output is kept for `json`.
    pub fn announce(&self, json: bool, line: impl Display) {
        if json { self.note(line) } else { self.print(&(harmless(line) + "\n")) }
    }

    /// Prints a line on standard error.
    pub fn note(&self, line: impl Display) {
        self.flush();
        let line = harmless(line) + "\n";
        _ = io::stderr().write_all(if self.look.rich { wrapped(&line) } else { line }.as_bytes());
    }

    /// Prints a warning on standard error.
    pub fn warn(&self, warning: impl Display) {
        self.note(format_args!("{}: warning: {warning}", self.program));
    }

    /// A progress bar on standard error, which shows only at a terminal.
    pub fn progress(&self, length: u64, template: &str) -> ProgressBar {
        let style =
            ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
        match self.look.rich || !self.to_terminal {
            true => ProgressBar::new(length)
                .with_style(style.progress_chars(self.look.glyph("█·", "#."))),
            false => ProgressBar::hidden(),
        }
    }

    pub(crate) fn flush(&self) {
        let text = self.unwritten.take();
        if !text.is_empty() {
            self.write(if self.colour { text } else { strip_str(&text).to_string() });
        }
    }

    /// Clears a terminal, scrollback and all. Secrets need this even without colour or pictures.
    pub(crate) fn clear(&self) {
        self.flush();
        if self.to_terminal {
            self.write("\x1b[H\x1b[2J\x1b[3J".into());
        }
    }

    fn write(&self, text: String) {
        if self.closed.get() {
            return;
        }
        let write = move |output: &mut Stdout| {
            let mut output = AutoStream::always(output.lock());
            output.write_all(text.as_bytes()).and_then(|()| output.flush())
        };
        // After a signal there are still last words to write, but not to a reader that has stalled.
        let began = Instant::now();
        let stalled =
            || self.signals.status().is_some() && began.elapsed() > Duration::from_millis(500);
        match self.output.run(write, stalled) {
            Some(Ok(())) => return,
            Some(Err(error)) if error.kind() != ErrorKind::BrokenPipe && !self.to_terminal => {
                self.fail(format!("cannot write the output: {error}"));
            }
            _ => {}
        }
        self.closed.set(true);
    }

    pub(crate) fn sleep_until(&self, deadline: Instant) -> Result<(), Halt> {
        self.flush();
        while let Some(left) = deadline.checked_duration_since(Instant::now()) {
            self.check()?;
            std::thread::sleep(left.min(Duration::from_millis(20)));
        }
        self.check()
    }

    /// Whether the run may go on.
    pub(crate) fn check(&self) -> Result<(), Halt> {
        if self.closed.get() || self.signals.status().is_some() { Err(Halt) } else { Ok(()) }
    }

    /// From now on a signal only sets the returned flag and halts what waits here.
    pub(crate) fn defer_signals(&self, hangup: Hangup) -> io::Result<Arc<AtomicBool>> {
        self.signals.defer(hangup).map(|()| Arc::clone(&self.signals.raised))
    }

    fn fail(&self, why: String) -> Halt {
        self.failure.replace(Some(why));
        Halt
    }

    /// Writes what is left. Gives any failure of input or output, and any signal's exit status.
    pub(crate) fn finish(self) -> (Option<String>, Option<u8>) {
        self.flush();
        (self.failure.take(), self.signals.status())
    }
}

/// Messages quote paths and other text from outside, which must not drive the terminal.
pub(crate) fn harmless(text: impl Display) -> String {
    let text = text.to_string();
    let lines = text.split('\n').map(|line| {
        if line.contains(is_control) { excerpt(line, usize::MAX) } else { line.into() }
    });
    crate::text::join(lines, "\n")
}

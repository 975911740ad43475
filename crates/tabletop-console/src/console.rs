//! Standard input and output. No wait here outlasts a signal, and no closed pipe is a panic.

mod input;
mod output;

use crate::signals::Signals;
use crate::text::escape_controls;
use crate::{Halt, Screen, flags::DisplayFlags, usage};
use anstream::adapter::strip_str;
use clap::ColorChoice;
use indicatif::{ProgressBar, ProgressStyle};
use input::{Input, LONGEST_ANSWER, Line};
use output::Output;
use same_file::Handle;
use std::cell::RefCell;
use std::fmt::Display;
use std::io::{self, ErrorKind, IsTerminal, Stderr, Stdout};
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};
use tabletop::text::excerpt;
use tabletop_text::{Command, Typed};

/// Past this many wrong answers, the input is some stream that will never hold a right one.
const MOST_TRIES: u32 = 10_000;
/// Longer than the time between two presses of a key that is tapped twice, or held down.
const KEY_REPEAT: Duration = Duration::from_millis(400);

/// The program's one way in and out.
#[derive(Debug)]
pub struct Console {
    program: &'static str,
    screen: Screen,
    pub(crate) signals: Arc<Signals>,
    input: Input,
    output: Output<Stdout>,
    errors: Output<Stderr>,
    to_terminal: bool,
    unwritten: RefCell<String>,
    /// Why input or output broke, where that is a failure and not just its end.
    failure: RefCell<Option<String>>,
}

impl Console {
    pub(crate) fn new(program: &'static str, flags: &DisplayFlags) -> io::Result<Self> {
        let to_terminal = io::stdout().is_terminal();
        let capable = to_terminal && std::env::var_os("TERM").is_none_or(|term| term != "dumb");
        let rich = capable && !flags.plain;
        let declined = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
        let colour = match flags.color {
            ColorChoice::Auto => rich && !declined,
            chosen => chosen == ColorChoice::Always,
        };
        Ok(Self {
            program,
            screen: Screen::new(rich, colour),
            signals: Signals::watch()?,
            input: Input::new()?,
            output: Output::new(io::stdout())?,
            errors: Output::new(io::stderr())?,
            to_terminal,
            unwritten: RefCell::default(),
            failure: RefCell::default(),
        })
    }

    /// What the output can show now.
    pub fn screen(&self) -> Screen {
        self.screen.measured()
    }

    /// Whether a person is at a terminal.
    pub fn is_interactive(&self) -> bool {
        io::stdin().is_terminal() && self.to_terminal
    }

    /// Fails if the shell has sent standard output or error to `file`, which would garble it.
    pub fn check_not_an_output(&self, file: &Path) -> anyhow::Result<()> {
        // Opening anything but a regular file could block.
        let Some(Ok(handle)) = file.is_file().then(|| Handle::from_path(file)) else {
            return Ok(());
        };
        if [Handle::stdout(), Handle::stderr()].into_iter().flatten().any(|out| out == handle) {
            let file = file.display();
            return Err(usage(format!("the output is redirected to {file}, which this run uses")));
        }
        Ok(())
    }

    /// Adds to standard output, wrapped to fit at a terminal.
    pub fn print(&self, text: &str) {
        match self.screen.rich {
            true => self.print_unwrapped(&self.screen().wrap(text)),
            false => self.print_unwrapped(text),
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
        if json { self.note(line) } else { self.print(&(escape_controls(line) + "\n")) }
    }

    /// Prints a line on standard error.
    pub fn note(&self, line: impl Display) {
        self.note_unwrapped(self.screen().wrap(&escape_controls(line)));
    }

    /// Prints a line on standard error as it is, for a command that will be copied.
    pub(crate) fn note_unwrapped(&self, line: impl Display) {
        self.flush();
        _ = self.errors.write(escape_controls(line) + "\n", &self.signals);
    }

    /// Prints a warning on standard error.
    pub fn warn(&self, warning: impl Display) {
        self.note(format_args!("{}: warning: {warning}", self.program));
    }

    /// A progress bar on standard error, which shows only at a terminal.
    pub fn progress(&self, length: u64, template: &str) -> ProgressBar {
        if self.to_terminal && !self.screen.rich {
            return ProgressBar::hidden();
        }
        let style =
            ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
        ProgressBar::new(length)
            .with_style(style.progress_chars(Screen::new(true, false).glyph("█·", "#.")))
    }

    pub(crate) fn flush(&self) {
        let text = self.unwritten.take();
        if !text.is_empty() {
            let keeps_styles = self.screen.colour || !text.contains('\x1b');
            self.write(if keeps_styles { text } else { strip_str(&text).to_string() });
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
        // A closed pipe or terminal only means that nobody is reading any more.
        if let Err(error) = self.output.write(text, &self.signals)
            && error.kind() != ErrorKind::BrokenPipe
            && !self.to_terminal
        {
            self.fail(format!("cannot write the output: {error}"));
        }
    }

    /// Asks until `read` accepts a line. What it gives in place of that is printed.
    pub(crate) fn ask<T>(
        &self,
        question: &str,
        mut read: impl FnMut(Typed) -> Result<T, String>,
    ) -> Result<T, Halt> {
        for _ in 0..MOST_TRIES {
            let line = self.read_line(question)?;
            let typed =
                str::from_utf8(&line).map(|line| Typed::parse(line.trim_start_matches('\u{feff}')));
            let reply = match typed {
                _ if line.len() > LONGEST_ANSWER => "That answer is too long.".into(),
                Err(_) => "That answer is not UTF-8 text.".into(),
                Ok(Typed::Command(Command::Quit)) => return Err(Halt),
                Ok(typed) => match read(typed) {
                    Ok(value) => return Ok(value),
                    Err(reply) => reply,
                },
            };
            self.print(&format!("{}\n", reply.trim_end()));
        }
        Err(self.fail("10,000 lines in a row did not answer the question".into()))
    }

    /// Asks a question that has no mark at its end yet. `help` says what each answer does.
    pub fn confirm(&self, question: &str, help: &str) -> Result<bool, Halt> {
        self.ask(&format!("{question} (Y/N)? "), |typed| yes_or_no(typed, help))
    }

    /// Waits until the keyboard is quiet, and drops what was typed, so that a key that was meant
    /// for the last prompt cannot answer the next. Piped answers are left alone.
    pub(crate) fn discard_typed(&self) -> Result<(), Halt> {
        while io::stdin().is_terminal() {
            self.sleep_until(Instant::now() + KEY_REPEAT)?;
            if !self.input.discard() {
                break;
            }
        }
        Ok(())
    }

    fn read_line(&self, prompt: &str) -> Result<Vec<u8>, Halt> {
        let prompt = self.screen().wrap(prompt);
        let edited = self.screen.rich && self.is_interactive();
        // The editor draws the prompt's last line itself.
        let printed = if edited { prompt.rfind('\n').map_or(0, |at| at + 1) } else { prompt.len() };
        self.print_unwrapped(&prompt[..printed]);
        self.flush();
        self.check()?;
        let line = match edited {
            true => self.input.edit(prompt[printed..].into(), &self.signals),
            false => self.input.read(&self.signals),
        };
        match line {
            Line::Text(line) => {
                if !io::stdin().is_terminal() {
                    let echo = excerpt(String::from_utf8_lossy(&line).trim(), 80);
                    self.print_unwrapped(&(echo + "\n"));
                }
                Ok(line)
            }
            Line::Endless => Err(self.fail("the input has a line that does not end".into())),
            Line::None => {
                self.print("\n");
                Err(Halt)
            }
        }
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
        if self.output.is_closed() || self.signals.is_raised() { Err(Halt) } else { Ok(()) }
    }

    fn fail(&self, why: String) -> Halt {
        self.failure.replace(Some(why));
        Halt
    }

    /// Writes what is left, and gives any failure of input or output.
    pub(crate) fn finish(&self) -> Option<String> {
        self.flush();
        self.failure.take()
    }
}

pub(crate) fn yes_or_no(typed: Typed, help: &str) -> Result<bool, String> {
    let Typed::Answer(answer) = typed else { return Err(help.into()) };
    match &*answer.to_ascii_lowercase() {
        "y" | "yes" => Ok(true),
        "n" | "no" => Ok(false),
        _ => Err("Please answer Y or N.".into()),
    }
}

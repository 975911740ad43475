//! From the command line to the exit status.

mod arguments;

use crate::error::Usage;
use crate::text::escape_controls;
use crate::{Console, DisplayFlags, Halt};
use anstream::AutoStream;
use anyhow::Result;
use clap::{Arg, ColorChoice, Command, Parser, ValueHint};
use std::io::{self, ErrorKind, Write};
use std::{ffi::OsString, fmt::Display, process::ExitCode};
use tabletop::text::is_control;

/// A program's command line.
pub trait Program: Parser {
    /// What the user types to run it.
    const NAME: &'static str;

    /// The flags that every command takes.
    fn display(&self) -> &DisplayFlags;

    /// Carries the command out.
    fn run(self, console: &Console) -> Result<()>;
}

/// Runs the program.
pub fn launch<P: Program>() -> ExitCode {
    let words: Vec<_> = std::env::args_os().collect();
    let program = match P::try_parse_from(arguments::command_first(&P::command(), &words)) {
        Ok(program) => program,
        Err(message) => return print_clap_message::<P>(&message, &words).into(),
    };
    if program.display().plain && program.display().color == ColorChoice::Always {
        return fail::<P>("--plain has no colour, so it cannot go with --color always", 2).into();
    }
    let console = match Console::new(P::NAME, program.display()) {
        Ok(console) => console,
        Err(error) => return fail::<P>(error, 1).into(),
    };
    let error = program.run(&console).err().filter(|error| !error.is::<Halt>());
    let status = match (error, console.finish()) {
        (Some(error), _) => {
            fail::<P>(format_args!("{error:#}"), if error.is::<Usage>() { 2 } else { 1 })
        }
        (None, Some(why)) => fail::<P>(why, 1),
        (None, None) if console.signals.is_raised() => console.signals.end_program(),
        (None, None) => 0,
    };
    status.into()
}

fn fail<P: Program>(why: impl Display, status: u8) -> u8 {
    for line in escape_controls(why).split('\n') {
        _ = writeln!(io::stderr(), "{}: {line}", P::NAME);
    }
    status
}

/// Prints help, the version or a usage error, and gives the exit status.
fn print_clap_message<P: Program>(message: &clap::Error, words: &[OsString]) -> u8 {
    // A usage error quotes the words, and their control codes cannot be told from clap's own.
    let text = match words.iter().any(|word| word.to_string_lossy().contains(is_control)) {
        true => escape_controls(message.render()),
        false => message.render().ansi().to_string(),
    };
    let colour = arguments::colour(words);
    let written = match message.use_stderr() {
        true => AutoStream::new(io::stderr(), colour).write_all(text.as_bytes()),
        false => AutoStream::new(io::stdout(), colour).write_all(text.as_bytes()),
    };
    match written {
        _ if message.use_stderr() => 2,
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            fail::<P>(format_args!("cannot write the output: {error}"), 1)
        }
        _ => 0,
    }
}

/// The `completions` command.
pub fn completions<P: Program>(console: &Console, shell: clap_complete::Shell) -> Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut with_value_hints(P::command()), P::NAME, &mut script);
    console.print_unwrapped(&String::from_utf8(script)?);
    Ok(())
}

/// Shells offer file names for any value, unless they are told that it is something else.
fn with_value_hints(command: Command) -> Command {
    let hint = |flag: Arg| {
        let is_free_text = flag.get_action().takes_values()
            && flag.get_value_hint() == ValueHint::Unknown
            && flag.get_possible_values().is_empty();
        if is_free_text { flag.value_hint(ValueHint::Other) } else { flag }
    };
    command.mut_args(hint).mut_subcommands(with_value_hints)
}

//! From the command line to the exit status.

mod arguments;

use crate::error::Usage;
use crate::text::escape_controls;
use crate::{App, Console, ConsoleGame, Halt, commands::Cli};
use anstream::AutoStream;
use clap::{ColorChoice, FromArgMatches};
use std::io::{self, ErrorKind, Write};
use std::{ffi::OsString, fmt::Display, process::ExitCode};
use tabletop::text::is_control;

/// Runs the program.
pub fn launch<A: App>() -> ExitCode {
    let words: Vec<_> = std::env::args_os().collect();
    tabletop_arena::sandbox::enter_if_asked(&words);
    let command = Cli::<A>::described();
    let in_order = arguments::command_first(&command, &words);
    let matches = command.try_get_matches_from(in_order);
    let program = match matches.and_then(|matches| Cli::<A>::from_arg_matches(&matches)) {
        Ok(program) => program,
        Err(message) => return print_clap_message::<A>(&message, &words).into(),
    };
    if program.display.plain && program.display.color == ColorChoice::Always {
        return fail::<A>("--plain has no colour, so it cannot go with --color always", 2).into();
    }
    let console = match Console::new(A::Game::PROGRAM, &program.display) {
        Ok(console) => console,
        Err(error) => return fail::<A>(error, 1).into(),
    };
    let error = program.run(&console).err().filter(|error| !error.is::<Halt>());
    let status = match (error, console.finish()) {
        (Some(error), _) => {
            fail::<A>(format_args!("{error:#}"), if error.is::<Usage>() { 2 } else { 1 })
        }
        (None, Some(why)) => fail::<A>(why, 1),
        (None, None) if console.signals.is_raised() => console.signals.end_program(),
        (None, None) => 0,
    };
    status.into()
}

fn fail<A: App>(why: impl Display, status: u8) -> u8 {
    for line in escape_controls(why).split('\n') {
        _ = writeln!(io::stderr(), "{}: {line}", A::Game::PROGRAM);
    }
    status
}

/// Prints help, the version or a usage error, and gives the exit status.
fn print_clap_message<A: App>(message: &clap::Error, words: &[OsString]) -> u8 {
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
            fail::<A>(format_args!("cannot write the output: {error}"), 1)
        }
        _ => 0,
    }
}

//! From the command line to the exit status.

use crate::console::{Console, Halt, harmless};
use crate::flags::{Colour, LookFlags};
use anyhow::Result;
use clap::{Command, Parser};
use std::{ffi::OsString, fmt::Display, io::Write, process::ExitCode};

/// A program's command line.
pub trait Program: Parser {
    /// What the user types to run it.
    const NAME: &'static str;

    /// The flags that every command takes.
    fn look(&self) -> &LookFlags;

    /// Carries the command out.
    fn run(self, console: &Console) -> Result<()>;
}

#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct Usage(String);

/// An error in how the program was called, which is exit status 2.
pub fn usage(why: impl Display) -> anyhow::Error {
    Usage(why.to_string()).into()
}

/// Runs the program.
pub fn launch<P: Program>() -> ExitCode {
    let program = P::parse_from(command_first(&P::command(), std::env::args_os().collect()));
    let fail = |why: &dyn Display, status: u8| {
        _ = writeln!(
            std::io::stderr(),
            "{}: {}",
            P::NAME,
            harmless(why).replace('\n', &format!("\n{}: ", P::NAME))
        );
        status
    };
    if program.look().plain && program.look().color == Colour::Always {
        return fail(&"--plain has no colour, so it cannot go with --color always", 2).into();
    }
    let console = match Console::new(P::NAME, program.look()) {
        Ok(console) => console,
        Err(error) => return fail(&error, 1).into(),
    };
    let result = program.run(&console);
    let (failure, signal) = console.finish();
    let status = match (result.err().filter(|error| !error.is::<Halt>()), failure) {
        (Some(error), _) => {
            fail(&format_args!("{error:#}"), if error.is::<Usage>() { 2 } else { 1 })
        }
        (None, Some(why)) => fail(&why, 1),
        (None, None) => signal.unwrap_or(0),
    };
    status.into()
}

/// Moves the command in front of any flags that came before it. They are then that command's
/// flags, and apply or are refused; left where they were, they would be `play`'s and be ignored.
fn command_first(program: &Command, mut words: Vec<OsString>) -> Vec<OsString> {
    let needs_value = |word: &OsString| {
        let long = word.to_str().and_then(|word| word.strip_prefix("--"));
        let flag = program.get_arguments().find(|flag| long.is_some() && flag.get_long() == long);
        flag.is_some_and(|flag| {
            flag.get_action().takes_values()
                && flag.get_num_args().is_none_or(|n| n.min_values() > 0)
        })
    };
    let is_command =
        |&at: &usize| program.find_subcommand(&words[at]).is_some() && !needs_value(&words[at - 1]);
    if let Some(at) = (1..words.len()).find(is_command).filter(|_| words[1] != "help") {
        words[1..=at].rotate_right(1);
    }
    words
}

/// The `completions` command.
pub fn completions<P: Program>(console: &Console, shell: clap_complete::Shell) -> Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut P::command(), P::NAME, &mut script);
    console.print_unwrapped(&String::from_utf8(script)?);
    Ok(())
}

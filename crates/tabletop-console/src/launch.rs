//! From the command line to the exit status.

use crate::error::Usage;
use crate::text::escape_controls;
use crate::{Console, ConsoleGame, Halt, flags::DisplayFlags, usage};
use anyhow::Result;
use clap::{
    Arg, ArgMatches, Args, ColorChoice, Command, FromArgMatches, Parser, ValueHint,
    parser::ValueSource,
};
use clap_complete::Shell;
use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;
use tabletop_text::{Narrator, alternatives, join};

/// Parses this process's command line, and gives it to `run` with the console. Return the result from `main`.
pub fn launch<C: ConsoleGame, P: Parser>(run: impl FnOnce(&Console, P) -> Result<()>) -> ExitCode {
    tabletop_league::enter_sandbox_if_asked(&Vec::from_iter(std::env::args_os()));
    let mut program = described::<C, P>();
    let ran = match program.try_get_matches_from_mut(std::env::args_os()) {
        Ok(matches) => {
            check_order(&program, &matches).and_then(|()| run_at_console::<C, P>(&matches, run))
        }
        Err(mistake) if mistake.use_stderr() => {
            // It may quote a word that has control codes.
            _ = write!(io::stderr(), "{}", escape_controls(mistake.render()));
            return ExitCode::from(2);
        }
        Err(help) => help.print().or_else(|why| match why.kind() {
            ErrorKind::BrokenPipe => Ok(()),
            _ => anyhow::bail!("cannot write the output: {why}"),
        }),
    };
    let Err(error) = ran else { return ExitCode::SUCCESS };
    for line in escape_controls(format_args!("{error:#}")).split('\n') {
        _ = writeln!(io::stderr(), "{}: {line}", C::PROGRAM);
    }
    ExitCode::from(if error.is::<Usage>() { 2 } else { 1 })
}

/// The `completions` command, for the program whose command line is `P`.
pub fn completions<C: ConsoleGame, P: Parser>(console: &Console, shell: Shell) -> Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut described::<C, P>(), C::PROGRAM, &mut script);
    console.print_unwrapped(&String::from_utf8(script)?);
    Ok(())
}

fn run_at_console<C: ConsoleGame, P: Parser>(
    matches: &ArgMatches,
    run: impl FnOnce(&Console, P) -> Result<()>,
) -> Result<()> {
    let display = DisplayFlags::from_arg_matches(matches)?;
    if display.plain && display.color == ColorChoice::Always {
        return Err(usage("--plain has no colour, so it cannot go with --color always"));
    }
    let console = Console::new(C::PROGRAM, &display)?;
    let error =
        run(&console, P::from_arg_matches(matches)?).err().filter(|error| !error.is::<Halt>());
    match error.or(console.finish().map(anyhow::Error::msg)) {
        Some(error) => Err(error),
        None if console.signals.is_raised() => console.signals.end_program(),
        None => Ok(()),
    }
}

/// A flag before the command would be one for playing with no command, and so be ignored.
fn check_order(program: &Command, matches: &ArgMatches) -> Result<()> {
    let Some(command) = matches.subcommand_name() else { return Ok(()) };
    // clap copies a global flag's value to every level, even if only the command has that flag as global.
    let flags = program.find_subcommand(command).into_iter().flat_map(Command::get_arguments);
    let global = Vec::from_iter(flags.filter(|flag| flag.is_global_set()).map(Arg::get_id));
    let is_given = |flag: &&Arg| {
        matches.value_source(flag.get_id().as_str()) == Some(ValueSource::CommandLine)
    };
    let early =
        program.get_arguments().filter(is_given).find(|flag| !global.contains(&flag.get_id()));
    match early.and_then(Arg::get_long) {
        Some(flag) => Err(usage(format!("write the command {command} before --{flag}"))),
        None => Ok(()),
    }
}

fn described<C: ConsoleGame, P: Parser>() -> Command {
    let program = P::command().name(C::PROGRAM).version(C::VERSION).max_term_width(80);
    // Help is printed before --plain and --color are known.
    let program = program.color(ColorChoice::Never);
    name_the_bots::<C>(DisplayFlags::augment_args(program))
}

/// Names the game's own bots in the flags that take them.
fn name_the_bots<C: ConsoleGame>(command: Command) -> Command {
    let roster = C::Narrator::roster();
    let describe = |flag: Arg| match flag.get_long() {
        Some("seats") => flag.help(format!(
            "Who has each seat: human (not in sim), a built-in bot ({}), or a name from --bot",
            alternatives(roster.names())
        )),
        Some("with") => flag
            .default_value(C::LEAGUE_BOTS.map_or_else(|| join(roster.names(), ","), String::from)),
        _ => flag,
    };
    let is_of_no_use = command.get_name() == "review" && !roster.has_advisor();
    command
        .hide(is_of_no_use)
        .mut_args(describe)
        .mut_args(hint_at_value)
        .mut_subcommands(name_the_bots::<C>)
}

/// Shells offer file names for any value, unless they are told that it is something else.
fn hint_at_value(flag: Arg) -> Arg {
    let is_free_text = flag.get_action().takes_values()
        && flag.get_value_hint() == ValueHint::Unknown
        && flag.get_possible_values().is_empty();
    if is_free_text { flag.value_hint(ValueHint::Other) } else { flag }
}

//! The command line that every game has.

use crate::flags::{DisplayFlags, ReplayFlags, ReviewFlags};
use crate::{App, Console, ConsoleGame, LeagueFlags, PlayFlags, SimFlags};
use crate::{history::history, replay::replay, review::review, rules::rules};
use anyhow::Result;
use clap::{Arg, Args, Command, CommandFactory, Parser, Subcommand, ValueHint};
use tabletop_text::{Narrator, alternatives, join};

#[derive(Parser)]
#[command(args_conflicts_with_subcommands = true, max_term_width = 80)]
pub(crate) struct Cli<A: App> {
    #[command(subcommand)]
    command: Option<Commands<A>>,
    #[command(flatten)]
    play: With<PlayFlags, A::PlaySettings>,
    #[command(flatten)]
    pub(crate) display: DisplayFlags,
}

#[derive(Subcommand)]
enum Commands<A: App> {
    /// Play against bots, or with people at one keyboard
    Play(With<PlayFlags, A::PlaySettings>),
    /// Check a record move by move, and tell its games again
    Replay(ReplayFlags),
    /// Show the choices that cost you the most in a game
    #[command(hide = !NarratorOf::<A>::roster().has_advisor())]
    Review(ReviewFlags),
    /// List the kept games, and your results against each opponent
    Games,
    /// Play many games between bots, and report statistics
    Sim(With<SimFlags, A::Settings>),
    /// Rank a class of bots, and write a sheet and a report of the results
    League(With<LeagueFlags, A::Settings>),
    #[command(flatten)]
    Own(A::Commands),
    /// Explain the game on one screen
    Rules(A::RuleSettings),
    /// Print shell completions
    Completions { shell: clap_complete::Shell },
}

// A command's flags, with the program's own.
#[derive(Args)]
struct With<F: Args, S: Args> {
    #[command(flatten)]
    flags: F,
    #[command(flatten)]
    settings: S,
}

type NarratorOf<A> = <<A as App>::Game as ConsoleGame>::Narrator;

impl<A: App> Cli<A> {
    /// The commands and flags, with their help.
    pub(crate) fn described() -> Command {
        let program = Self::command().name(A::Game::PROGRAM).version(A::Game::VERSION);
        describe_flags::<A>(A::describe(program))
    }

    pub(crate) fn run(self, console: &Console) -> Result<()> {
        let Some(command) = self.command else {
            return A::play(console, self.play.flags, self.play.settings, false);
        };
        match command {
            Commands::Play(With { flags, settings }) => A::play(console, flags, settings, true),
            Commands::Replay(flags) => replay::<A::Game>(console, &flags),
            Commands::Review(flags) => review::<A::Game>(console, &flags),
            Commands::Games => history::<A::Game>(console),
            Commands::Sim(With { flags, settings }) => A::sim(console, &flags, settings),
            Commands::League(With { flags, settings }) => A::league(console, &flags, settings),
            Commands::Own(command) => A::run(console, command),
            Commands::Rules(settings) => {
                rules::<A::Game>(console, &A::rules(settings)?, A::AFTER_THE_RULES)
            }
            Commands::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(
                    shell,
                    &mut Self::described(),
                    A::Game::PROGRAM,
                    &mut script,
                );
                console.print_unwrapped(&String::from_utf8(script)?);
                Ok(())
            }
        }
    }
}

/// Names the game's own bots in the flags that take them.
fn describe_flags<A: App>(command: Command) -> Command {
    let roster = NarratorOf::<A>::roster();
    let describe = |flag: Arg| match flag.get_long() {
        Some("seats") => flag.help(format!(
            "Who has each seat: human (not in sim), a built-in bot ({}), or a name from --bot",
            alternatives(roster.names())
        )),
        Some("with") => flag
            .default_value(A::YARDSTICKS.map_or_else(|| join(roster.names(), ","), String::from)),
        _ => flag,
    };
    command.mut_args(describe).mut_args(hint_at_value).mut_subcommands(describe_flags::<A>)
}

/// Shells offer file names for any value, unless they are told that it is something else.
fn hint_at_value(flag: Arg) -> Arg {
    let is_free_text = flag.get_action().takes_values()
        && flag.get_value_hint() == ValueHint::Unknown
        && flag.get_possible_values().is_empty();
    if is_free_text { flag.value_hint(ValueHint::Other) } else { flag }
}

//! The program for a game that has no flags or commands of its own.

use crate::{
    CommandLine, Console, ConsoleGame, GameOf, LeagueFlags, Play, PlayFlags, PortFlags,
    ReplayFlags, ReviewFlags,
};
use crate::{
    SimFlags, With, check_port, completions, games, launch, league, replay, review, rules, sim,
    usage,
};
use anyhow::Result;
use clap::{Args, Parser, Subcommand};
use serde_json::{Value, json};
use std::process::ExitCode;
use tabletop::{Game, record::with_rules};
use tabletop_text::Names;

#[derive(Parser)]
#[command(about = "With no command, you play", long_about = None)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    play: With<PlayFlags, PlaySettings>,
}

#[derive(Subcommand)]
enum Command {
    Play(With<PlayFlags, PlaySettings>),
    Replay(ReplayFlags),
    Review(ReviewFlags),
    /// List the kept games, and your results against each opponent
    Games,
    Sim(With<SimFlags, Settings>),
    League(With<LeagueFlags, Settings>),
    CheckPort(PortFlags),
    /// Explain the game on one screen
    Rules(Settings),
    /// Print shell completions
    Completions {
        shell: clap_complete::Shell,
    },
}

#[derive(Args)]
#[command(next_help_heading = "Settings")]
struct Settings {
    /// The settings to change, as a record's header has them
    #[arg(long, value_name = "JSON", value_parser = |text: &str| text.parse::<Value>())]
    rules: Option<Value>,
}

#[derive(Args)]
struct PlaySettings {
    #[command(flatten)]
    settings: Settings,
    /// A different single word for each seat
    #[arg(long, value_name = "A,B,...")]
    names: Option<Names>,
}

/// Runs the game's program on this process's command line. Return the result from `main`.
pub fn run<C: ConsoleGame>() -> ExitCode {
    launch::<C, Cli>(|console, cli| match cli.command.unwrap_or(Command::Play(cli.play)) {
        Command::Play(With { flags, settings }) => play::<C>(console, flags, settings),
        Command::Replay(flags) => replay::<C>(console, &flags),
        Command::Review(flags) => review::<C>(console, &flags),
        Command::Games => games::<C>(console),
        Command::Sim(With { flags, settings }) => {
            sim::<C, _>(console, &flags, settings.game::<C>()?, &settings.flags(), (), |(), _| {
                (json!({}), String::new())
            })
        }
        Command::League(With { flags, settings }) => {
            league::<C>(console, &flags, settings.game::<C>()?)
        }
        Command::CheckPort(flags) => check_port::<C>(console, &flags),
        Command::Rules(settings) => rules::<C>(console, settings.game::<C>()?.rules(), None),
        Command::Completions { shell } => completions::<C, Cli>(console, shell),
    })
}

fn play<C: ConsoleGame>(console: &Console, flags: PlayFlags, given: PlaySettings) -> Result<()> {
    let PlaySettings { settings, names } = given;
    let own_flags = settings.flags().flag("names", names.as_ref());
    Play::<C>::new(console, flags, None, own_flags)?.run_alike(settings.game::<C>()?, names)
}

impl Settings {
    fn game<C: ConsoleGame>(&self) -> Result<GameOf<C>> {
        let changes = self.rules.clone().unwrap_or(json!({}));
        with_rules(changes).map_err(|why| usage(format!("--rules: {why}")))
    }

    fn flags(&self) -> CommandLine {
        CommandLine::default().flag("rules", self.rules.as_ref())
    }
}

//! `marble`: Marble Master at the console.

mod game;
mod pictures;
mod settings;
mod statistics;

use anyhow::Result;
use clap::{Parser, Subcommand};
use game::Marble;
use marble_core::Game;
use settings::Settings;
use statistics::Wins;
use std::process::ExitCode;
use tabletop_console::{
    Console, LeagueFlags, Play, PlayFlags, PortFlags, ReplayFlags, ReviewFlags, Shell, SimFlags,
    With,
};
use tabletop_console::{
    check_port, completions, games, launch, league, replay, review, rules, sim, usage,
};

const EXAMPLES: &str = "Examples:
  marble --seed 42                  watch four random bots, the same game each time
  marble play                       play against three bots
  marble play --seats human,human,expert,expert --names Kim,Lee,Max,Sam
  marble play --resume              go on with the game that you left
  marble review                     see what your last game could teach you
  marble replay --as Anny           see your last game again, as Anny saw it
  marble sim --seats greedy,random,random,random --rotate
  marble league bots/ --out results/";

/// Marble Master: four players, hidden roles, seven hidden cards, a race to 100 marbles
///
/// With no command, four random bots play a game for you to watch.
#[derive(Parser)]
#[command(after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    watch: With<PlayFlags, Settings>,
}

#[derive(Subcommand)]
enum Command {
    /// Play against three bots: random, careless, greedy, bluffer or expert
    ///
    /// At a terminal you are asked which. With --seed, or from a pipe, they are greedy unless --seats
    /// says otherwise.
    #[command(after_help = EXAMPLES)]
    Play(With<PlayFlags, Settings>),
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
        shell: Shell,
    },
}

fn main() -> ExitCode {
    launch::<Marble, Cli>(|console, cli| match cli.command {
        None => play(console, cli.watch, Some("random,random,random,random")),
        Some(Command::Play(given)) => play(console, given, None),
        Some(Command::Replay(flags)) => replay::<Marble>(console, &flags),
        Some(Command::Review(flags)) => review::<Marble>(console, &flags),
        Some(Command::Games) => games::<Marble>(console),
        Some(Command::Sim(With { flags, settings })) => {
            let (game, wins) = (settings.game()?, Wins::new(settings.names()));
            sim::<Marble, _>(console, &flags, game, &settings.flags(), wins, Wins::describe)
        }
        Some(Command::League(With { settings, .. })) if settings.has_names() => {
            Err(usage("--names is not for a league, whose entries have their own"))
        }
        Some(Command::League(With { flags, settings })) => {
            league::<Marble>(console, &flags, settings.game()?)
        }
        Some(Command::CheckPort(flags)) => check_port::<Marble>(console, &flags),
        Some(Command::Rules(settings)) => rules::<Marble>(console, settings.game()?.rules(), None),
        Some(Command::Completions { shell }) => completions::<Marble, Cli>(console, shell),
    })
}

fn play(
    console: &Console,
    given: With<PlayFlags, Settings>,
    default_seats: Option<&str>,
) -> Result<()> {
    let With { flags, settings } = given;
    let play = Play::<Marble>::new(console, flags, default_seats, settings.flags())?;
    play.run_alike(settings.game()?, Some(settings.names()))
}

//! The command line.

use crate::settings::Settings;
use clap::{Args, Parser, Subcommand};
use tabletop_console::{DisplayFlags, LeagueFlags, PlayFlags, ReplayFlags, ReviewFlags, SimFlags};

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
#[derive(Debug, Parser)]
#[command(name = "marble", version, args_conflicts_with_subcommands = true, max_term_width = 80, after_help = EXAMPLES)]
pub(crate) struct Cli {
    #[command(subcommand)]
    pub(crate) command: Option<Command>,
    #[command(flatten)]
    pub(crate) play: With<PlayFlags>,
    #[command(flatten)]
    pub(crate) display: DisplayFlags,
}

#[derive(Debug, Subcommand)]
pub(crate) enum Command {
    /// Play against three bots: random, greedy, bluffer or expert
    ///
    /// At a terminal you are asked which. With --seed, or from a pipe, they are greedy unless --seats says otherwise.
    #[command(after_help = EXAMPLES)]
    Play(With<PlayFlags>),
    /// Check a record move by move, and tell its games again
    Replay {
        #[command(flatten)]
        flags: ReplayFlags,
        /// Tell only what this seat saw: a number from 0, or a name
        #[arg(long = "as", value_name = "SEAT", conflicts_with = "json")]
        seat: Option<String>,
    },
    /// Show the choices that cost you the most in a game
    Review(ReviewFlags),
    /// List the kept games, and your results against each opponent
    Games,
    /// Play many games between bots, and report statistics
    Sim(With<SimFlags>),
    /// Rank a class of bots, and write a sheet and a report of the results
    League(With<LeagueFlags>),
    /// Explain the game on one screen
    Rules,
    /// Print shell completions
    Completions { shell: clap_complete::Shell },
}

/// A command's own flags, with the settings.
#[derive(Debug, Args)]
pub(crate) struct With<F: Args> {
    #[command(flatten)]
    pub(crate) flags: F,
    #[command(flatten)]
    pub(crate) settings: Settings,
}

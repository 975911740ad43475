//! The command line.

use crate::{cards::CardsCommand, deck_flag::DeckFlag, play::PlayCommand};
use crate::{settings::Settings, solve::SolveCommand};
use clap::{Parser, Subcommand};
use tabletop_console::{DisplayFlags, LeagueFlags, ReplayFlags, ReviewFlags, SimFlags};

const EXAMPLES: &str = "Examples:
  wgg                               play the Dealer, and keep the powers
  wgg --seed 42                     the same deal and dice each time
  wgg --seats human,human           two people at one keyboard
  wgg --resume                      go on with the game that you left
  wgg cards add Nike 'Goddess of Victory' 20 20 40 20
  wgg cards reset                   undo the wear of play
  wgg sim --cards mine.dat          see which cards win most
  wgg league bots/ --out results/   rank a class of bots
  wgg solve --player Zeus,Ares,Nyx --dealer Hera,Gaia,Iris";

/// War of Greek Gods: cards and dice against a dealer, with powers that last from game to game
///
/// With no command, you play.
#[derive(Debug, Parser)]
#[command(name = "wgg", version, args_conflicts_with_subcommands = true, max_term_width = 80, after_help = EXAMPLES)]
pub(crate) struct Cli {
    #[command(subcommand)]
    pub(crate) command: Option<Command>,
    #[command(flatten)]
    pub(crate) play: PlayCommand,
    #[command(flatten)]
    pub(crate) display: DisplayFlags,
}

#[derive(Debug, Subcommand)]
pub(crate) enum Command {
    /// Play game after game; the seats are human,greedy unless you say otherwise
    #[command(after_help = EXAMPLES)]
    Play(PlayCommand),
    /// Check a record move by move, and tell its games again
    Replay(ReplayFlags),
    /// Show the choices that cost you the most in a game
    Review(ReviewFlags),
    /// List the kept games, and your results against each opponent
    Games,
    /// Play many games between bots, each from the deck as it is, and report statistics
    Sim {
        #[command(flatten)]
        flags: SimFlags,
        #[command(flatten)]
        deck: DeckFlag,
        #[command(flatten)]
        settings: Settings,
    },
    /// Rank a class of bots, and write a sheet and a report of the results
    League {
        #[command(flatten)]
        flags: LeagueFlags,
        #[command(flatten)]
        deck: DeckFlag,
        #[command(flatten)]
        settings: Settings,
    },
    /// List, check and change the cards
    Cards(CardsCommand),
    /// Work out the exact chance to win with best play
    Solve(SolveCommand),
    /// Explain the game on one screen
    Rules,
    /// Print shell completions
    Completions { shell: clap_complete::Shell },
}

//! What a program adds to the commands that every game has.

use crate::{Console, ConsoleGame, GameOf, LeagueFlags, PlayFlags, SimFlags};
use anyhow::Result;
use clap::{Args, Command, Subcommand};
use tabletop::Game;

/// A program's own flags and commands. It turns its settings into a game, and hands that back to the
/// console's `play`, `sim` or `league`.
pub trait App {
    /// The game.
    type Game: ConsoleGame;
    /// Its own flags for `sim` and `league`.
    type Settings: Args;
    /// Its own flags for `play`.
    type PlaySettings: Args;
    /// Its own flags for `rules`.
    type RuleSettings: Args;
    /// Its own commands.
    type Commands: Subcommand;
    /// What `rules` ends with, if not how to play.
    const AFTER_THE_RULES: Option<&'static str> = None;
    /// The bots that a league enters by default, if not all.
    const YARDSTICKS: Option<&'static str> = None;

    /// Adds the program's own words to the help.
    fn describe(program: Command) -> Command;

    /// The `play` command. `is_named` is false if no command was given.
    fn play(
        console: &Console,
        flags: PlayFlags,
        settings: Self::PlaySettings,
        is_named: bool,
    ) -> Result<()>;

    /// The `sim` command.
    fn sim(console: &Console, flags: &SimFlags, settings: Self::Settings) -> Result<()>;

    /// The `league` command.
    fn league(console: &Console, flags: &LeagueFlags, settings: Self::Settings) -> Result<()>;

    /// What the `rules` command explains.
    fn rules(settings: Self::RuleSettings) -> Result<<GameOf<Self::Game> as Game>::Rules>;

    /// One of its own commands.
    fn run(_console: &Console, _command: Self::Commands) -> Result<()> {
        Ok(())
    }
}

#[derive(Debug, Subcommand)]
pub enum NoCommands {}

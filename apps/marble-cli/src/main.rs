//! `marble`: Marble Master at the console.

mod columns;
mod pictures;
mod settings;
mod statistics;

use anyhow::Result;
use clap::Command;
use columns::COLUMNS;
use marble_core::{Game, Rules};
use pictures::Marble;
use settings::Settings;
use statistics::Wins;
use std::process::ExitCode;
use tabletop_console::{App, Console, LeagueFlags, NoCommands, Play, PlayFlags, SimFlags};
use tabletop_console::{launch, league, sim, usage};

const ABOUT: &str =
    "Marble Master: four players, hidden roles, seven hidden cards, a race to 100 marbles";
const WITH_NO_COMMAND: &str = "With no command, four random bots play a game for you to watch.";
const PLAY: &str = "Play against three bots: random, careless, greedy, bluffer or expert";
const WHICH_BOTS: &str = "At a terminal you are asked which. With --seed, or from a pipe, they are \
                          greedy unless --seats says otherwise.";
const EXAMPLES: &str = "Examples:
  marble --seed 42                  watch four random bots, the same game each time
  marble play                       play against three bots
  marble play --seats human,human,expert,expert --names Kim,Lee,Max,Sam
  marble play --resume              go on with the game that you left
  marble review                     see what your last game could teach you
  marble replay --as Anny           see your last game again, as Anny saw it
  marble sim --seats greedy,random,random,random --rotate
  marble league bots/ --out results/";

fn main() -> ExitCode {
    launch::<Marble>()
}

impl App for Marble {
    type Game = Self;
    type Settings = Settings;
    type PlaySettings = Settings;
    type RuleSettings = Settings;
    type Commands = NoCommands;
    const YARDSTICKS: Option<&'static str> = Some("random,greedy,expert");

    fn describe(program: Command) -> Command {
        let describe = |command: Command, about, more| {
            command.about(about).long_about(format!("{about}\n\n{more}")).after_help(EXAMPLES)
        };
        describe(program, ABOUT, WITH_NO_COMMAND)
            .mut_subcommand("play", |play| describe(play, PLAY, WHICH_BOTS))
    }

    fn play(console: &Console, flags: PlayFlags, settings: Settings, is_named: bool) -> Result<()> {
        let default_seats = (!is_named).then_some("random,random,random,random");
        let play = Play::<Self>::new(console, flags, default_seats, settings.words())?;
        play.run_alike(settings.game()?, Some(settings.names()))
    }

    fn sim(console: &Console, flags: &SimFlags, settings: Settings) -> Result<()> {
        let wins = Wins::new(settings.names());
        sim::<Self>(console, flags, settings.game()?, &settings.words(), wins, &COLUMNS)
    }

    fn rules(settings: Settings) -> Result<Rules> {
        Ok(*settings.game()?.rules())
    }

    fn league(console: &Console, flags: &LeagueFlags, settings: Settings) -> Result<()> {
        if settings.has_names() {
            return Err(usage("--names is not for a league, whose entries have their own"));
        }
        league::<Self>(console, flags, settings.game()?)
    }
}

//! The program for a game that has no flags or commands of its own.

use crate::{
    App, Console, ConsoleGame, GameOf, LeagueFlags, NoCommands, Play, PlayFlags, SimFlags,
};
use crate::{Words, launch, league, sim, usage};
use anyhow::Result;
use clap::{Args, Command};
use serde_json::{Value, json};
use std::{marker::PhantomData, process::ExitCode};
use tabletop::{Game, record::with_rules};
use tabletop_text::{Names, Narrator};

/// Runs the game's program on this process's command line. Return the result from `main`.
pub fn run<C: ConsoleGame>() -> ExitCode {
    launch::<PlainApp<C>>()
}

struct PlainApp<C>(PhantomData<C>);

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

impl Settings {
    fn game<C: ConsoleGame>(&self) -> Result<GameOf<C>> {
        let changes = self.rules.clone().unwrap_or(json!({}));
        with_rules(changes).map_err(|why| usage(format!("--rules: {why}")))
    }

    fn words(&self) -> Words {
        Words::default().flag("rules", self.rules.as_ref())
    }
}

impl<C: ConsoleGame> App for PlainApp<C> {
    type Game = C;
    type Settings = Settings;
    type PlaySettings = PlaySettings;
    type RuleSettings = Settings;
    type Commands = NoCommands;

    fn describe(program: Command) -> Command {
        program
            .about(C::Narrator::TITLE)
            .long_about(format!("{}\n\nWith no command, you play.", C::Narrator::TITLE))
    }

    fn play(console: &Console, flags: PlayFlags, given: PlaySettings, _: bool) -> Result<()> {
        let PlaySettings { settings, names } = given;
        let words = settings.words().flag("names", names.as_ref());
        Play::<C>::new(console, flags, None, words)?.run_alike(settings.game::<C>()?, names)
    }

    fn sim(console: &Console, flags: &SimFlags, settings: Settings) -> Result<()> {
        sim::<C>(console, flags, settings.game::<C>()?, &settings.words(), (), &Default::default())
    }

    fn rules(settings: Settings) -> Result<<GameOf<C> as Game>::Rules> {
        Ok(settings.game::<C>()?.rules().clone())
    }

    fn league(console: &Console, flags: &LeagueFlags, settings: Settings) -> Result<()> {
        league::<C>(console, flags, settings.game::<C>()?)
    }
}

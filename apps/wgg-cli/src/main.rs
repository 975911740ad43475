//! `wgg`: War of Greek Gods at the console.

mod cards;
mod columns;
mod deck_flag;
mod pictures;
mod play;
mod series;
mod settings;
mod solve;
mod statistics;

use anyhow::Result;
use clap::{Args, Command, Subcommand};
use columns::COLUMNS;
use pictures::Wgg;
use play::PlaySettings;
use statistics::Wins;
use std::process::ExitCode;
use tabletop_console::{App, Console, LeagueFlags, PlayFlags, SimFlags, launch, league, sim};

const ABOUT: &str =
    "War of Greek Gods: cards and dice against a dealer, with powers that last from game to game";
const PLAY: &str =
    "Play game after game; a terminal offers the Dealers, and otherwise it is greedy";
const SIM: &str =
    "Play many games between bots, each from the deck as it is, and report statistics";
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

#[derive(Args)]
struct DeckAndSettings {
    #[command(flatten)]
    deck: deck_flag::DeckFlag,
    #[command(flatten)]
    settings: settings::Settings,
}

#[derive(Subcommand)]
enum Commands {
    /// List, check and change the cards
    Cards(cards::CardsCommand),
    /// Work out the exact chance to win with best play
    Solve(solve::SolveCommand),
}

fn main() -> ExitCode {
    launch::<WggApp>()
}

struct WggApp;

impl App for WggApp {
    type Game = Wgg;
    type Settings = DeckAndSettings;
    type PlaySettings = PlaySettings;
    type RuleSettings = settings::Settings;
    type Commands = Commands;
    const AFTER_THE_RULES: Option<&'static str> = Some(
        "The powers are in GameCards.dat, and `wgg cards reset` restores a worn deck.\nPlay with: wgg",
    );

    fn describe(program: Command) -> Command {
        program
            .about(ABOUT)
            .long_about(format!("{ABOUT}\n\nWith no command, you play."))
            .after_help(EXAMPLES)
            .mut_subcommand("play", |play| play.about(PLAY).after_help(EXAMPLES))
            .mut_subcommand("sim", |sim| sim.about(SIM))
    }

    fn play(console: &Console, flags: PlayFlags, settings: PlaySettings, _: bool) -> Result<()> {
        settings.play(console, flags)
    }

    fn sim(console: &Console, flags: &SimFlags, given: DeckAndSettings) -> Result<()> {
        let DeckAndSettings { deck, settings } = given;
        flags.outputs().try_for_each(|file| deck.check_is_free("a CSV file", file))?;
        let game = deck.load_game(console, settings.rules()?, flags.is_json())?;
        let (cards, words) = (game.deck(), deck.words().and(&settings.words()));
        sim::<Wgg>(console, flags, game, &words, Wins::new(&cards), &COLUMNS)
    }

    fn rules(settings: settings::Settings) -> Result<wgg_core::Rules> {
        settings.rules()
    }

    fn league(console: &Console, flags: &LeagueFlags, given: DeckAndSettings) -> Result<()> {
        let game = given.deck.load_game(console, given.settings.rules()?, flags.is_json())?;
        league::<Wgg>(console, flags, game)
    }

    fn run(console: &Console, command: Commands) -> Result<()> {
        match command {
            Commands::Cards(cards) => cards.run(console),
            Commands::Solve(solve) => solve.run(console),
        }
    }
}

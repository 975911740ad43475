//! `wgg`: War of Greek Gods at the console.

mod cards;
mod deck_flag;
mod game;
mod pictures;
mod play;
mod series;
mod settings;
mod solve;
mod statistics;

use clap::{Parser, Subcommand};
use deck_flag::DeckFlag;
use game::Wgg;
use play::PlaySettings;
use settings::Settings;
use statistics::Wins;
use std::process::ExitCode;
use tabletop_console::{
    LeagueFlags, PlayFlags, PortFlags, ReplayFlags, ReviewFlags, Shell, SimFlags, With,
};
use tabletop_console::{
    check_port, completions, games, launch, league, replay, review, rules, sim,
};

const AFTER_THE_RULES: &str =
    "The powers are in GameCards.dat, and `wgg cards reset` restores a worn deck.\nPlay with: wgg";
const EXAMPLES: &str = "Examples:
  wgg                               play the Dealer, and keep the powers
  wgg --seed 42                     the same game, until the deck changes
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
#[derive(Parser)]
#[command(after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    play: With<PlayFlags, PlaySettings>,
}

#[derive(Subcommand)]
enum Command {
    /// Play game after game; a terminal offers the Dealers, and otherwise it is greedy
    #[command(after_help = EXAMPLES)]
    Play(With<PlayFlags, PlaySettings>),
    Replay(ReplayFlags),
    Review(ReviewFlags),
    /// List the kept games, and your results against each opponent
    Games,
    /// Play many games between bots, each from the deck as it is, and report statistics
    Sim(With<SimFlags, With<DeckFlag, Settings>>),
    League(With<LeagueFlags, With<DeckFlag, Settings>>),
    CheckPort(PortFlags),
    /// List, check and change the cards
    Cards(cards::CardsCommand),
    /// Work out the exact chance to win with best play
    Solve(solve::SolveCommand),
    /// Explain the game on one screen
    Rules(Settings),
    /// Print shell completions
    Completions {
        shell: Shell,
    },
}

fn main() -> ExitCode {
    launch::<Wgg, Cli>(|console, cli| match cli.command.unwrap_or(Command::Play(cli.play)) {
        Command::Play(With { flags, settings }) => settings.play(console, flags),
        Command::Replay(flags) => replay::<Wgg>(console, &flags),
        Command::Review(flags) => review::<Wgg>(console, &flags),
        Command::Games => games::<Wgg>(console),
        Command::Sim(With { flags, settings: With { flags: deck, settings } }) => {
            flags.outputs().try_for_each(|file| deck.check_is_free("a CSV file", file))?;
            let game = deck.load_game(console, settings.rules()?, flags.is_json())?;
            let (cards, given) = (game.deck(), deck.flags().and(&settings.flags()));
            sim::<Wgg, _>(console, &flags, game, &given, Wins::new(&cards), Wins::describe)
        }
        Command::League(With { flags, settings: With { flags: deck, settings } }) => {
            league::<Wgg>(console, &flags, deck.load_game(console, settings.rules()?, flags.json)?)
        }
        Command::Cards(cards) => cards.run(console),
        Command::Solve(solve) => solve.run(console),
        Command::CheckPort(flags) => check_port::<Wgg>(console, &flags),
        Command::Rules(settings) => {
            rules::<Wgg>(console, &settings.rules()?, Some(AFTER_THE_RULES))
        }
        Command::Completions { shell } => completions::<Wgg, Cli>(console, shell),
    })
}

//! `wgg`: War of Greek Gods at the console.

mod cards;
mod cli;
mod columns;
mod deck_flag;
mod pictures;
mod play;
mod series;
mod settings;
mod solve;
mod statistics;

use anyhow::Result;
use cli::{Cli, Command};
use pictures::Wgg;
use statistics::Wins;
use std::process::ExitCode;
use tabletop_console::{Console, ConsoleGame, DisplayFlags, Program};
use tabletop_console::{completions, games, launch, league, replay, review, rules, sim};
use wgg_core::Rules;

const AFTER_THE_RULES: &str =
    "The powers are in GameCards.dat, and `wgg cards reset` restores a worn deck.\nPlay with: wgg";

fn main() -> ExitCode {
    launch::<Cli>()
}

impl Program for Cli {
    const NAME: &'static str = Wgg::PROGRAM;

    fn display(&self) -> &DisplayFlags {
        &self.display
    }

    fn run(self, console: &Console) -> Result<()> {
        match self.command.unwrap_or(Command::Play(self.play)) {
            Command::Play(play) => play.run(console),
            Command::Replay(flags) => replay::<Wgg>(console, &flags, None),
            Command::Review(flags) => review::<Wgg>(console, &flags),
            Command::Games => games::<Wgg>(console),
            Command::Sim { flags, deck, settings } => {
                flags.outputs().try_for_each(|file| deck.check_is_free("a CSV file", file))?;
                let game = deck.load_game(console, settings.rules()?, flags.is_json())?;
                let (cards, words) = (game.deck(), deck.words().and(&settings.words()));
                sim::<Wgg>(console, &flags, game, &words, Wins::new(&cards))
            }
            Command::League { flags, deck, settings } => {
                let game = deck.load_game(console, settings.rules()?, flags.is_json())?;
                league::<Wgg>(console, &flags, game)
            }
            Command::Cards(cards) => cards.run(console),
            Command::Solve(solve) => solve.run(console),
            Command::Rules => rules::<Wgg>(console, &Rules::default(), AFTER_THE_RULES),
            Command::Completions { shell } => completions::<Self>(console, shell),
        }
    }
}

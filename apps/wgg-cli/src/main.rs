//! `wgg`: War of Greek Gods at the console.

mod cards;
mod cli;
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
use tabletop_console::{completions, launch, replay, rules, sim};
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
            Command::Sim { flags, deck, settings } => {
                let (rules, cards) = (settings.rules()?, deck.load(console)?.deck().clone());
                console.announce(flags.is_json(), format_args!("Deck: {}", deck.describe(&cards)));
                let game = deck.game(console, cards.clone(), rules)?;
                let words = deck.words().and(&settings.words());
                sim::<Wgg>(console, &flags, game, &words, Wins::new(&cards))
            }
            Command::Cards(cards) => cards.run(console),
            Command::Solve(solve) => solve.run(console),
            Command::Rules => rules::<Wgg>(console, &Rules::default(), AFTER_THE_RULES),
            Command::Completions { shell } => completions::<Self>(console, shell),
        }
    }
}

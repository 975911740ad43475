//! The command line.

use crate::cards::CardsCommand;
use crate::deck_file::DeckFlag;
use crate::play::PlayCommand;
use crate::solve::SolveCommand;
use crate::{findings::Tally, narrator::Teller};
use anyhow::Result;
use clap::{Args, Parser, Subcommand};
use tabletop_console::{
    Console, LookFlags, Narrator, Program, ReplayFlags, SimFlags, completions, replay, sim, usage,
};
use wgg_core::{Rules, Ties};

const EXAMPLES: &str = "Examples:
  wgg                               play the Dealer, and keep the powers
  wgg --seed 42                     the same deal and dice each time
  wgg --seats human,human           two people at one keyboard
  wgg --resume                      go on with the game that you left
  wgg cards add Nike 'Goddess of Victory' 20 20 40 20
  wgg cards reset                   undo the wear of play
  wgg sim --cards mine.dat          see which cards win most
  wgg solve --player Zeus,Ares,Nyx --dealer Hera,Gaia,Iris";

/// War of Greek Gods: cards and dice against a dealer, with powers that last from game to game
///
/// With no command, you play.
#[derive(Debug, Parser)]
#[command(name = "wgg", version, args_conflicts_with_subcommands = true, max_term_width = 80, after_help = EXAMPLES)]
pub(crate) struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    play: PlayCommand,
    #[command(flatten)]
    look: LookFlags,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// Play game after game; the seats are human,greedy unless you say otherwise
    #[command(after_help = EXAMPLES)]
    Play(PlayCommand),
    /// Check a record move by move, and tell its games again
    Replay(ReplayFlags),
    /// Play many games between bots, each from the deck as it is, and report statistics
    Sim {
        #[command(flatten)]
        flags: SimFlags,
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

#[derive(Debug, Args)]
#[command(next_help_heading = "Settings")]
pub(crate) struct Settings {
    /// What equal dice do: draw ends the round, reroll rolls again [default: draw]
    #[arg(long, value_name = "draw|reroll")]
    ties: Option<Ties>,
    /// The rounds after which the game is a draw [default: 10000]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    max_rounds: Option<u32>,
}

impl Settings {
    pub(crate) fn rules(&self) -> Result<Rules> {
        let max_rounds = self.max_rounds.unwrap_or(Rules::default().max_rounds());
        Rules::builder()
            .ties(self.ties.unwrap_or_default())
            .max_rounds(max_rounds)
            .build()
            .map_err(usage)
    }

    /// The flags that were given, to be typed again.
    pub(crate) fn words(&self) -> Vec<String> {
        let ties = self.ties.map(|ties| format!("--ties={ties}"));
        ties.into_iter()
            .chain(self.max_rounds.map(|rounds| format!("--max-rounds={rounds}")))
            .collect()
    }
}

impl Program for Cli {
    const NAME: &'static str = Teller::PROGRAM;

    fn look(&self) -> &LookFlags {
        &self.look
    }

    fn run(self, console: &Console) -> Result<()> {
        match self.command.unwrap_or(Command::Play(self.play)) {
            Command::Play(play) => play.run(console),
            Command::Replay(flags) => replay::<Teller>(console, &flags, |_| Ok(None)),
            Command::Sim { flags, deck, settings } => {
                let (rules, cards) = (settings.rules()?, deck.load()?.deck().clone());
                console.announce(flags.is_json(), format_args!("Deck: {}", deck.describe(&cards)));
                let (tally, words) =
                    (Tally::new(&cards), [deck.words(), settings.words()].concat());
                sim::<Teller>(
                    console,
                    &flags,
                    deck.game(console, cards.clone(), rules)?,
                    &words,
                    tally,
                )
            }
            Command::Cards(cards) => cards.run(console),
            Command::Solve(solve) => solve.run(console),
            Command::Rules => {
                console.print(include_str!("rules.txt"));
                Ok(())
            }
            Command::Completions { shell } => completions::<Self>(console, shell),
        }
    }
}

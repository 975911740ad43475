//! The command line.

use crate::{findings::Tally, names::Names, narrator::Teller};
use anyhow::Result;
use clap::{Args, Parser, Subcommand};
use marble_core::record::Header;
use marble_core::{MarbleMaster, Rules};
use tabletop_console::{
    Console, LookFlags, Narrator, Play, PlayFlags, Program, ReplayFlags, SimFlags,
};
use tabletop_console::{completions, replay, sim, text::join, usage};

const EXAMPLES: &str = "Examples:
  marble --seed 42                  watch four random bots, the same game each time
  marble play                       play against three bots
  marble play --seats human,human,expert,expert --names Kim,Lee,Max,Sam
  marble play --resume              go on with the game that you left
  marble replay --as Anny           see your last game again, as Anny saw it
  marble sim --seats greedy,random,random,random --rotate";

/// Marble Master: four players, hidden roles, seven hidden cards, a race to 100 marbles
///
/// With no command, four random bots play a game for you to watch.
#[derive(Debug, Parser)]
#[command(name = "marble", version, args_conflicts_with_subcommands = true, max_term_width = 80, after_help = EXAMPLES)]
pub(crate) struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    play: With<PlayFlags>,
    #[command(flatten)]
    look: LookFlags,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// Play a game; the seats are human,greedy,greedy,greedy unless you say otherwise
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
    /// Play many games between bots, and report statistics
    Sim(With<SimFlags>),
    /// Explain the game on one screen
    Rules,
    /// Print shell completions
    Completions { shell: clap_complete::Shell },
}

/// A command's own flags, with the settings.
#[derive(Debug, Args)]
struct With<F: Args> {
    #[command(flatten)]
    flags: F,
    #[command(flatten)]
    settings: Settings,
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Settings")]
struct Settings {
    /// The seven cards, each -1000 to 1000 [default: -2,-1,0,1,3,5,7]
    #[arg(long, value_name = "A,B,...", allow_hyphen_values = true, value_parser = seven_numbers)]
    multipliers: Option<[i16; 7]>,
    /// Each seat's marbles at the start [default: 20]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    start: Option<u32>,
    /// The marbles needed to win [default: 100]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    goal: Option<u32>,
    /// The rounds after which the game is a draw [default: 1000]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    max_rounds: Option<u32>,
    /// Four different single words [default: Anny,Beth,Carl,Doug]
    #[arg(long, value_name = "A,B,C,D")]
    names: Option<Names>,
}

fn seven_numbers(text: &str) -> Result<[i16; 7], String> {
    let number = |word: &str| {
        word.trim()
            .parse()
            .map_err(|_| format!("{word:?} is not a whole number from -1000 to 1000"))
    };
    let numbers = text.split(',').map(number).collect::<Result<Vec<_>, _>>()?;
    numbers
        .try_into()
        .map_err(|given: Vec<_>| format!("there must be seven multipliers, not {}", given.len()))
}

impl Settings {
    fn game(&self) -> Result<MarbleMaster> {
        let usual = Rules::default();
        let rules = Rules::builder()
            .multipliers(self.multipliers.unwrap_or(usual.multipliers()))
            .start(self.start.unwrap_or(usual.start()))
            .goal(self.goal.unwrap_or(usual.goal()))
            .max_rounds(self.max_rounds.unwrap_or(usual.max_rounds()));
        rules.build().map(MarbleMaster::new).map_err(usage)
    }

    /// The flags that were given, to be typed again.
    fn words(&self) -> Vec<String> {
        let given = [
            self.multipliers.map(|multipliers| format!("--multipliers={}", join(multipliers, ","))),
            self.start.map(|start| format!("--start={start}")),
            self.goal.map(|goal| format!("--goal={goal}")),
            self.max_rounds.map(|rounds| format!("--max-rounds={rounds}")),
            self.names.as_ref().map(|names| format!("--names={}", names.to_vec().join(","))),
        ];
        given.into_iter().flatten().collect()
    }
}

impl Program for Cli {
    const NAME: &'static str = Teller::PROGRAM;

    fn look(&self) -> &LookFlags {
        &self.look
    }

    fn run(self, console: &Console) -> Result<()> {
        match self.command {
            None => play(console, self.play, "random,random,random,random"),
            Some(Command::Play(given)) => play(console, given, "human,greedy,greedy,greedy"),
            Some(Command::Replay { flags, seat }) => replay::<Teller>(console, &flags, |header| {
                let names = Names::of(header)?;
                seat.as_ref()
                    .map(|seat| names.seat(seat).map_err(|why| usage(format!("--as: {why}"))))
                    .transpose()
            }),
            Some(Command::Sim(With { flags, settings })) => {
                let tally = Tally::new(settings.names.clone().unwrap_or_default());
                sim::<Teller>(console, &flags, settings.game()?, &settings.words(), tally)
            }
            Some(Command::Rules) => {
                console.print(include_str!("rules.txt"));
                Ok(())
            }
            Some(Command::Completions { shell }) => completions::<Self>(console, shell),
        }
    }
}

fn play(
    console: &Console,
    With { flags, settings }: With<PlayFlags>,
    default_seats: &str,
) -> Result<()> {
    let play = Play::<Teller>::new(console, flags, default_seats, &settings.words())?;
    let mut header = play.origin().header().cloned().unwrap_or(Header::new(settings.game()?));
    header.names.get_or_insert_with(|| settings.names.clone().unwrap_or_default().to_vec());
    play.run(header, &settings.words(), &mut ())
}

//! The flags that change the game itself.

use anyhow::Result;
use clap::Args;
use marble_core::{MarbleMaster, Rules, SEATS};
use marble_text::default_names;
use tabletop_console::{CommandLine, usage};
use tabletop_text::{NameError, Names, join};

#[derive(Debug, Args)]
#[command(next_help_heading = "Settings")]
pub(crate) struct Settings {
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
    #[arg(long, value_name = "A,B,C,D", value_parser = four_names)]
    names: Option<Names>,
}

fn four_names(text: &str) -> Result<Names, NameError> {
    text.parse::<Names>()?.for_seats(SEATS.len())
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
    pub(crate) fn game(&self) -> Result<MarbleMaster> {
        let usual = Rules::default();
        let rules = Rules::builder()
            .multipliers(self.multipliers.unwrap_or(usual.multipliers()))
            .start(self.start.unwrap_or(usual.start()))
            .goal(self.goal.unwrap_or(usual.goal()))
            .max_rounds(self.max_rounds.unwrap_or(usual.max_rounds()));
        rules.build().map(MarbleMaster::new).map_err(usage)
    }

    pub(crate) fn has_names(&self) -> bool {
        self.names.is_some()
    }

    pub(crate) fn names(&self) -> Names {
        self.names.clone().unwrap_or_else(default_names)
    }

    /// The flags that were given, to be typed again.
    pub(crate) fn flags(&self) -> CommandLine {
        CommandLine::default()
            .flag("multipliers", self.multipliers.map(|multipliers| join(multipliers, ",")))
            .flag("start", self.start)
            .flag("goal", self.goal)
            .flag("max-rounds", self.max_rounds)
            .flag("names", self.names.as_ref())
    }
}

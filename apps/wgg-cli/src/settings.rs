//! The flags that change the game itself.

use anyhow::Result;
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use tabletop_console::{CommandLine, usage};
use wgg_core::{Rules, Ties};

#[derive(Debug, Args)]
#[command(next_help_heading = "Settings")]
pub(crate) struct Settings {
    /// What equal dice do: draw ends the round, reroll rolls again [default: draw]
    #[arg(long, value_name = "draw|reroll", value_parser = ties(), ignore_case = true, hide_possible_values = true)]
    ties: Option<Ties>,
    /// The rounds after which the game is a draw [default: 10000]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    max_rounds: Option<u32>,
}

/// Lists the choices, so that a shell can complete them.
pub(crate) fn ties() -> impl TypedValueParser<Value = Ties> {
    PossibleValuesParser::new(["draw", "reroll"]).try_map(|word| word.parse::<Ties>())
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
    pub(crate) fn flags(&self) -> CommandLine {
        CommandLine::default().flag("ties", self.ties).flag("max-rounds", self.max_rounds)
    }
}

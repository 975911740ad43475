//! The settings.

use serde::{Deserialize, Serialize};
use std::{fmt, str::FromStr};

/// What equal dice do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ties {
    /// Nothing moves, and the round ends.
    #[default]
    Draw,
    /// They are rolled again within the round.
    Reroll,
}

impl fmt::Display for Ties {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Draw => "draw",
            Self::Reroll => "reroll",
        })
    }
}

impl FromStr for Ties {
    type Err = RulesError;

    fn from_str(word: &str) -> Result<Self, RulesError> {
        let named = |ties: &Self| ties.to_string().eq_ignore_ascii_case(word);
        [Self::Draw, Self::Reroll].into_iter().find(named).ok_or(RulesError::UnknownTies)
    }
}

/// Checked settings. The default is the standard game.
///
/// ```
/// use wgg_core::{Rules, Ties};
///
/// assert_eq!(Rules::builder().ties(Ties::Reroll).build()?.ties(), Ties::Reroll);
/// assert!(Rules::builder().max_rounds(0).build().is_err());
/// # Ok::<(), wgg_core::RulesError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "RulesBuilder")]
pub struct Rules(RulesBuilder);

/// Settings that have not been checked yet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "an object of rules")]
#[must_use]
pub struct RulesBuilder {
    ties: Ties,
    max_rounds: u32,
}

/// A setting that is not allowed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RulesError {
    #[error("max_rounds must be from 1 to 1000000, not {0}")]
    MaxRounds(u32),
    #[error("ties must be draw or reroll")]
    UnknownTies,
}

impl Default for RulesBuilder {
    fn default() -> Self {
        Self { ties: Ties::Draw, max_rounds: 10_000 }
    }
}

impl RulesBuilder {
    /// What equal dice do.
    pub fn ties(self, ties: Ties) -> Self {
        Self { ties, ..self }
    }

    /// The rounds after which the game is a draw: 1 to 1,000,000.
    pub fn max_rounds(self, max_rounds: u32) -> Self {
        Self { max_rounds, ..self }
    }

    /// Checks the settings.
    ///
    /// It fails if `max_rounds` is outside its range.
    pub fn build(self) -> Result<Rules, RulesError> {
        match self.max_rounds {
            1..=1_000_000 => Ok(Rules(self)),
            other => Err(RulesError::MaxRounds(other)),
        }
    }
}

impl TryFrom<RulesBuilder> for Rules {
    type Error = RulesError;

    fn try_from(builder: RulesBuilder) -> Result<Self, RulesError> {
        builder.build()
    }
}

impl Rules {
    /// The standard settings, to be changed.
    pub fn builder() -> RulesBuilder {
        RulesBuilder::default()
    }

    /// What equal dice do.
    pub fn ties(&self) -> Ties {
        self.0.ties
    }

    /// The rounds after which the game is a draw.
    pub fn max_rounds(&self) -> u32 {
        self.0.max_rounds
    }
}

//! The settings.

use crate::Card;
use serde::{Deserialize, Serialize};
use std::ops::RangeInclusive;

pub(crate) const MAX_MULTIPLIER: i16 = 1_000;
pub(crate) const MAX_GOAL: u32 = 1_000_000;

/// Checked settings. The default is the standard game.
///
/// ```
/// use marble_core::Rules;
///
/// assert_eq!(Rules::builder().start(0).goal(50).build()?.goal(), 50);
/// assert!(Rules::builder().start(50).goal(50).build().is_err());
/// # Ok::<(), marble_core::RulesError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "RulesBuilder")]
pub struct Rules(RulesBuilder);

/// Settings that have not been checked yet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "an object of rules")]
#[must_use]
pub struct RulesBuilder {
    multipliers: [i16; 7],
    start: u32,
    goal: u32,
    max_rounds: u32,
}

/// A setting that is not allowed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RulesError {
    /// A number is outside its range.
    #[error("{setting} must be from {} to {}, not {value}", .range.start(), .range.end())]
    OutOfRange { setting: &'static str, value: i64, range: RangeInclusive<i64> },
    #[error("at least one multiplier must be above 0")]
    NothingToGain,
}

impl Default for RulesBuilder {
    fn default() -> Self {
        Self { multipliers: [-2, -1, 0, 1, 3, 5, 7], start: 20, goal: 100, max_rounds: 1_000 }
    }
}

impl RulesBuilder {
    /// What each card carries: -1,000 to 1,000, repeats allowed, at least one above 0.
    pub fn multipliers(self, multipliers: [i16; 7]) -> Self {
        Self { multipliers, ..self }
    }

    /// Each seat's marbles at the start: from 0 to below the goal.
    pub fn start(self, start: u32) -> Self {
        Self { start, ..self }
    }

    /// The marbles needed to win: 1 to 1,000,000.
    pub fn goal(self, goal: u32) -> Self {
        Self { goal, ..self }
    }

    /// The rounds after which the game is a draw: 1 to 100,000.
    pub fn max_rounds(self, max_rounds: u32) -> Self {
        Self { max_rounds, ..self }
    }

    /// Checks the settings.
    ///
    /// It fails for the first setting that is outside its range, or if no multiplier is above 0.
    pub fn build(self) -> Result<Rules, RulesError> {
        let check = |setting, value: i64, range: RangeInclusive<i64>| {
            let within = range.contains(&value);
            within.then_some(()).ok_or(RulesError::OutOfRange { setting, value, range })
        };
        let most = i64::from(MAX_MULTIPLIER);
        for multiplier in self.multipliers {
            check("a multiplier", multiplier.into(), -most..=most)?;
        }
        if self.multipliers.iter().all(|&multiplier| multiplier <= 0) {
            return Err(RulesError::NothingToGain);
        }
        check("goal", self.goal.into(), 1..=MAX_GOAL.into())?;
        check("start, which is below the goal,", self.start.into(), 0..=i64::from(self.goal) - 1)?;
        check("max_rounds", self.max_rounds.into(), 1..=100_000)?;
        Ok(Rules(self))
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

    /// What each card carries, by card.
    pub fn multipliers(&self) -> [i16; 7] {
        self.0.multipliers
    }

    /// What `card` carries.
    #[inline]
    pub fn multiplier(&self, card: Card) -> i16 {
        self.0.multipliers[card]
    }

    /// Each seat's marbles at the start.
    pub fn start(&self) -> u32 {
        self.0.start
    }

    /// The marbles needed to win.
    pub fn goal(&self) -> u32 {
        self.0.goal
    }

    /// The rounds after which the game is a draw.
    pub fn max_rounds(&self) -> u32 {
        self.0.max_rounds
    }

    /// A placement that puts these multipliers in these slots, or `None` if the cards do not
    /// carry them. Slots given as `None` get the remaining cards in order.
    pub fn cards_for(&self, multipliers: [impl Into<Option<i16>>; 7]) -> Option<[Card; 7]> {
        let wanted = multipliers.map(Into::into);
        let mut unused = Card::ALL.map(Some);
        let mut cards = Card::ALL;
        for fixed in [true, false] {
            for (card, wanted) in cards.iter_mut().zip(wanted) {
                if wanted.is_some() == fixed {
                    let fits = |card: &mut Card| wanted.is_none_or(|m| m == self.multiplier(*card));
                    *card = unused.iter_mut().find_map(|card| card.take_if(fits))?;
                }
            }
        }
        Some(cards)
    }
}

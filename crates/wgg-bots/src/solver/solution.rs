//! Reading odds from a solved table.

use super::block::{Block, LANES};
use super::{plan::Plan, size::Size};
use crate::Position;
use crate::lives::{Lives, RollResult, rolls};
use serde::Serialize;
use std::fmt;
use wgg_core::{Action, Element, PLAYER};

/// The odds of a position and of every position that can follow it.
pub struct Solution {
    odds: Odds,
    start: Position,
    plan: Plan,
    /// By host.
    tables: [Vec<Block>; 2],
}

/// The odds at one position.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Odds {
    /// The Player's chance to win with best play.
    pub player_wins: f64,
    /// Each legal move of whoever chooses now: none when the dice are due.
    pub choices: Vec<Choice>,
}

/// The odds after one move.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Choice {
    /// The move.
    #[serde(rename = "move")]
    pub action: Action,
    /// The Player's chance to win after it.
    pub player_wins: f64,
}

impl Solution {
    pub(super) fn new(start: Position, plan: Plan, tables: [Vec<Block>; 2]) -> Self {
        let mut solution = Self { odds: Odds::default(), start, plan, tables };
        solution.odds = solution.odds_at(&start).expect("the plan covers the choices at its start");
        solution
    }

    /// The odds at the position that was solved.
    pub fn odds(&self) -> &Odds {
        &self.odds
    }

    /// The odds at a later position, or `None` if it is not in the table. Unless
    /// [`any_card`](crate::Solver::any_card) was set, sending a weaker card can lead outside the
    /// table, and such a choice is not listed.
    pub fn odds_at(&self, position: &Position) -> Option<Odds> {
        if position.ties != self.start.ties
            || !position.open_pillars().eq(self.start.open_pillars())
        {
            return None;
        }
        let Some(chooser) = position.chooser() else {
            return Some(Odds { player_wins: self.after_dice(position)?, choices: Vec::new() });
        };
        let choice = |(action, after): (Action, Position)| {
            let player_wins = match self.plan.any_card {
                true => self.odds_at(&after)?.player_wins,
                false => self.after_dice(&after)?,
            };
            Some(Choice { action, player_wins })
        };
        let choices: Vec<_> = position.choices().into_iter().filter_map(choice).collect();
        let best = if chooser == PLAYER { f64::max } else { f64::min };
        let player_wins = choices.iter().map(|choice| choice.player_wins).reduce(best)?;
        Some(Odds { player_wins, choices })
    }

    /// How large the table is.
    pub fn size(&self) -> Size {
        self.plan.size()
    }

    /// The Player's chance if each side that has not sent a card sends its strongest.
    fn after_dice(&self, position: &Position) -> Option<f64> {
        let pillar = position.pillar?;
        let (mut won, mut all_ways) = (0.0, 0.0);
        for (margin, ways) in rolls(position.ties) {
            let chance = match position.lives(pillar).after(position.ranks(pillar), margin) {
                RollResult::PlayerWins => 1.0,
                RollResult::DealerWins => 0.0,
                RollResult::GoesOn(lives) => {
                    self.look_up(1 - position.host.index(), |element| {
                        if element == pillar { lives } else { position.lives(element) }
                    })?
                }
            };
            (won, all_ways) = (won + chance * f64::from(ways), all_ways + f64::from(ways));
        }
        Some(won / all_ways)
    }

    /// The Player's chance at the start of a round.
    fn look_up(&self, host: usize, lives: impl Fn(Element) -> Lives) -> Option<f64> {
        let (element, along) = &self.plan.pillars[0];
        let mut at = along.number(lives(*element))?;
        for (element, pillar, stride) in self.plan.across_rows() {
            at += pillar.number(lives(element))? * stride * self.plan.blocks_in_row() * LANES;
        }
        let edge = f64::from(self.tables[host].as_flattened()[at]);
        Some((1.0 + if host == 0 { edge } else { -edge }) / 2.0)
    }
}

impl fmt::Debug for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solution").field("odds", &self.odds).finish_non_exhaustive()
    }
}

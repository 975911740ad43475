//! The table's shape and size, worked out before any of it is made.

use super::size::{MOST_LINKS, MOST_LIVES};
use super::{block::LANES, size::Size, size::SolveError};
use crate::{Position, pillar::PillarGraph};
use std::cmp::Reverse;
use wgg_core::Element;

/// How many outcomes a first, quick pass explores on each pillar. It is enough to refuse most
/// tables that are too large.
const FIRST_LINKS: usize = 300_000;
/// Roughly the memory that a pillar's graph needs for each outcome and each state.
const BYTES_PER_LINK: usize = 16;
const BYTES_PER_STATE: usize = 128;

/// A round changes only one pillar, so the table has an entry for each combination of the pillars'
/// states. The first pillar is the largest, and its state gives the column. The others give the row.
#[derive(Debug)]
pub(super) struct Plan {
    pub(super) pillars: Vec<(Element, PillarGraph)>,
    pub(super) any_card: bool,
}

impl Plan {
    pub(super) fn new(position: &Position, any_card: bool, limit: u64) -> Result<Self, SolveError> {
        let start = |element| {
            let mut pillar = PillarGraph::new(position.lives(element), position.ties, any_card);
            // In the present round even a weaker card may be sent, so add the states that follow.
            if position.pillar == Some(element) {
                let choices = position.choices().into_iter().map(|(_, after)| after);
                for after in choices.chain([*position]) {
                    pillar.war(position.lives(element), after.ranks(element));
                }
            }
            (element, pillar)
        };
        let mut plan = Self { pillars: position.open_pillars().map(start).collect(), any_card };
        if plan.pillars.is_empty() {
            return Err(SolveError::NoOpenPillar);
        }
        plan.explore(FIRST_LINKS, limit)?;
        plan.refuse(|pillar| pillar.states[0].total() > MOST_LIVES.into())?;
        // Exploring takes memory too, so it stops once it alone is past the limit.
        let affordable = usize::try_from(limit).unwrap_or(usize::MAX) / BYTES_PER_LINK + 1;
        plan.explore(MOST_LINKS.min(affordable), limit)?;
        plan.refuse(|pillar| !pillar.is_complete())?;
        Ok(plan)
    }

    fn explore(&mut self, most_links: usize, limit: u64) -> Result<(), SolveError> {
        self.pillars.iter_mut().for_each(|(_, p)| p.explore_while(|p| p.links < most_links));
        self.pillars.sort_by_key(|(_, pillar)| Reverse(pillar.states.len()));
        match self.size() {
            size if size.bytes > limit.into() => Err(SolveError::TooLarge { size, limit }),
            _ => Ok(()),
        }
    }

    fn refuse(&self, too_much: impl Fn(&PillarGraph) -> bool) -> Result<(), SolveError> {
        match self.pillars.iter().find(|(_, pillar)| too_much(pillar)) {
            Some(&(pillar, _)) => Err(SolveError::TooMuchPower { pillar, size: self.size() }),
            None => Ok(()),
        }
    }

    pub(super) fn size(&self) -> Size {
        let pillars = || self.pillars.iter().map(|(_, pillar)| pillar);
        let rows: u128 = pillars().skip(1).map(|pillar| pillar.states.len() as u128).product();
        let tables = 2 * rows * (self.blocks_in_row() * LANES * size_of::<f32>()) as u128;
        let graphs: usize = pillars()
            .map(|pillar| BYTES_PER_LINK * pillar.links + BYTES_PER_STATE * pillar.states.len())
            .sum();
        Size {
            positions: rows * self.pillars[0].1.states.len() as u128,
            bytes: tables + graphs as u128,
            exact: pillars().all(PillarGraph::is_complete),
        }
    }

    pub(super) fn blocks_in_row(&self) -> usize {
        self.pillars[0].1.states.len().div_ceil(LANES)
    }

    /// Each pillar but the first, with the number of rows between two of its states.
    pub(super) fn across_rows(&self) -> impl Iterator<Item = (Element, &PillarGraph, usize)> {
        self.pillars[1..].iter().scan(1, |rows, (element, pillar)| {
            let stride = std::mem::replace(rows, *rows * pillar.states.len());
            Some((*element, pillar, stride))
        })
    }

    /// About the most rounds that a game can be made to last on average. Each pillar is a fair
    /// random walk whose steps have a variance of 35/6, at best from the middle of its lives.
    pub(super) fn longest_mean_game(&self) -> f32 {
        let half = |pillar: &PillarGraph| pillar.states[0].total() as f32 / 2.0;
        self.pillars.iter().map(|(_, p)| half(p) * half(p) * 6.0 / 35.0).sum::<f32>().max(2.0)
    }
}

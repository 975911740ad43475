//! One pass over one host's table, sixteen positions at a time.
//!
//! A table holds its host's edge: the chance to win less the chance to lose. It depends only on
//! the other host's table, so rows can be shared out between threads in any way.

use super::block::{Block, LANES, higher, lower};
use super::{plan::Plan, size::SolveError};
use crate::pillar::Wars;
use rayon::prelude::*;
use std::array::from_fn;

pub(super) fn new_table(plan: &Plan) -> Result<Vec<Block>, SolveError> {
    let rows = plan.size().positions / plan.pillars[0].1.states.len() as u128;
    let blocks = usize::try_from(rows * plan.blocks_in_row() as u128).unwrap_or(usize::MAX);
    let mut table = Vec::new();
    table.try_reserve_exact(blocks).map_err(|error| SolveError::System(error.to_string()))?;
    table.resize(blocks, [0.0; LANES]);
    Ok(table)
}

/// Works `own` out afresh from `other`, and returns the largest change in a chance to win.
pub(super) fn update(plan: &Plan, host: usize, own: &mut [Block], other: &[Block]) -> f32 {
    let tile = LANES * plan.blocks_in_row();
    let scratch = || (vec![[0.0; LANES]; tile], vec![[0.0; LANES]; tile]);
    let tiles = own.par_chunks_mut(tile).zip(other.par_chunks(tile)).enumerate();
    let changes = tiles.map_init(scratch, |(columns, best), (at, (own, beside))| {
        along_rows(plan, host, beside, columns, best);
        across_rows(plan, host, at * LANES, other, &mut best[..own.len()]);
        replace(own, best)
    });
    changes.reduce(|| 0.0, f32::max) / 2.0
}

/// Sets `best` to the edge from choosing the first pillar. That pillar's state varies along a row,
/// so sixteen rows are transposed first. Each block then holds sixteen positions with one state.
fn along_rows(
    plan: &Plan,
    host: usize,
    other: &[Block],
    columns: &mut [Block],
    best: &mut [Block],
) {
    let width = LANES * plan.blocks_in_row();
    for (lane, row) in other.as_flattened().chunks_exact(width).enumerate() {
        columns.iter_mut().zip(row).for_each(|(column, &edge)| column[lane] = edge);
    }
    let (best, wars) = (best.as_flattened_mut(), &plan.pillars[0].1.wars);
    for state in 0..width {
        // A row's padding is held at the highest edge, so that it never changes.
        let edges =
            wars.get(state).map_or([2.0; LANES], |wars| edge(wars, host, |to| &columns[to]));
        for (lane, edge) in edges.into_iter().enumerate() {
            best[lane * width + state] = edge;
        }
    }
}

/// Raises `best`, the rows from `first_row` on, to the edge from choosing any other pillar.
fn across_rows(plan: &Plan, host: usize, first_row: usize, other: &[Block], best: &mut [Block]) {
    let blocks = plan.blocks_in_row();
    for (_, pillar, stride) in plan.across_rows() {
        for (row, best) in (first_row..).zip(best.chunks_exact_mut(blocks)) {
            let state = row / stride % pillar.states.len();
            let (wars, step) = (&pillar.wars[state], stride * blocks);
            for (at, best) in (row * blocks - state * step..).zip(best) {
                *best = higher(*best, edge(wars, host, |to| &other[at + to * step]));
            }
        }
    }
}

/// The host's edge on one pillar: it sends its best card, knowing that the best reply will come.
#[inline(always)]
fn edge<'a>(wars: &Wars, host: usize, other: impl Fn(usize) -> &'a Block) -> Block {
    let fight = |at: usize| {
        let war = &wars.grid[at];
        let mut edge = [war.wins[host] - war.wins[1 - host]; LANES];
        for &(chance, to) in &war.next {
            let after = other(to as usize);
            edge = from_fn(|lane| edge[lane] - chance * after[lane]);
        }
        edge
    };
    if wars.grid.len() == 1 {
        return fight(0);
    }
    let steps = [wars.cards[1], 1];
    let mut best = [-2.0; LANES];
    for card in 0..wars.cards[host] {
        let replies =
            (0..wars.cards[1 - host]).map(|reply| card * steps[host] + reply * steps[1 - host]);
        best = higher(best, replies.map(fight).fold([2.0; LANES], lower));
    }
    best
}

/// Copies `new` over `old`, and returns the largest difference.
fn replace(old: &mut [Block], new: &[Block]) -> f32 {
    let mut change = [0.0; LANES];
    for (old, new) in old.iter_mut().zip(new) {
        change = higher(change, from_fn(|lane| (new[lane] - old[lane]).abs()));
        *old = *new;
    }
    change.into_iter().fold(0.0, f32::max)
}

//! The easy player.

use crate::Greedy;
use marble_core::{Action, Decider, Game, MarbleMaster, Random, Stop, View};

/// The percentage of its moves that are random. It puts a person's chance to win about half way
/// between those against `random` and `bluffer`.
const SLIPS: u32 = 45;

/// Plays as [`Greedy`] does, but makes nearly half of its moves at random.
///
/// It is deterministic within a release, and may change in a later one.
#[derive(Clone, Copy, Debug, Default)]
pub struct Careless;

impl Decider<MarbleMaster> for Careless {
    fn decide(&mut self, view: &View, random: &mut Random) -> Result<Action, Stop> {
        match random.below(100) < SLIPS {
            true => MarbleMaster::random_legal(view, random).ok_or(Stop::NoMove),
            false => Greedy.decide(view, random),
        }
    }

    fn listens(&self) -> bool {
        false
    }
}

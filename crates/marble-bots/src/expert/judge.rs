//! The chance to win the game from the end of a round.
//!
//! What a role or a lead is worth depends on the opponents.
//! Self-play has learned it for skilled ones. For players of habit it is measured on the spot.

use super::outlook::Outlook;
use super::round_model::RoundModel;
use super::worlds::{Opposition, World};
use crate::policy::Policy;
use marble_core::{MarbleMaster, Random, Seat};

/// A kind of opponent that fewer than one world in this many has is not worth measuring.
const RARE: usize = 40;

pub(super) struct Judge {
    me: Seat,
    /// By [`Opposition`]. Without one, the learned policy judges.
    outlooks: [Option<Outlook>; 3],
}

impl Judge {
    pub(super) fn new(models: &[RoundModel], worlds: &[World], random: &mut Random) -> Self {
        let mut measure = |opposition| {
            let mut such = worlds.iter().filter(|world| world.opposition == opposition);
            let model = &models[such.nth(worlds.len() / RARE)?.model];
            Outlook::new(model, opposition == Opposition::Obvious, random)
        };
        let outlooks = [measure(Opposition::Obvious), measure(Opposition::Habitual), None];
        Self { me: models[0].round.me, outlooks }
    }

    /// `game` is where a playout in `world` ended.
    pub(super) fn win_chance(&self, world: &World, game: &MarbleMaster) -> f32 {
        match &self.outlooks[world.opposition as usize] {
            Some(outlook) => outlook.win_chance(game),
            None => Policy::learned().win_chances(game, world.game.marbles())[self.me],
        }
    }
}

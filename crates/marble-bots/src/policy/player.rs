//! A policy as a player.

use super::{Memory, Policy};
use marble_core::{
    Action, Decider, Event, KnownState, MarbleMaster, Random, Rules, Seat, Stop, View,
};

/// Draws every move from a policy, and keeps the [`Memory`] that the policy needs.
#[derive(Clone, Debug)]
pub struct Player<'a> {
    policy: &'a Policy,
    memory: Memory,
    round: Option<(Seat, KnownState)>,
}

impl<'a> Player<'a> {
    /// A player that has seen no game yet.
    pub fn new(policy: &'a Policy) -> Self {
        Self { policy, memory: Memory::default(), round: None }
    }
}

impl Decider<MarbleMaster> for Player<'_> {
    fn decide(&mut self, view: &View, random: &mut Random) -> Result<Action, Stop> {
        self.policy.draw(view, &self.memory, random).ok_or(Stop::NoMove)
    }

    fn start(&mut self, seat: Seat, rules: &Rules, _: &mut Random) -> Result<(), Stop> {
        (self.memory, self.round) = (Memory::default(), Some((seat, KnownState::new(*rules))));
        Ok(())
    }

    fn observe(&mut self, event: &Event) -> Result<(), Stop> {
        let Some((me, round)) = &mut self.round else { return Ok(()) };
        round.observe(event);
        if let (Event::Exchanged { .. }, Some(&Some(role))) = (event, round.roles.get(me.index())) {
            self.memory.add_round(*me, role, round);
        }
        Ok(())
    }
}

//! What a seat remembers of earlier rounds, which its view does not show.

use marble_core::{KnownState, Role, SEATS, Seat};

/// One seat's memory. The default is that of the first round.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Memory {
    /// By seat. Exchanges are public, so a seat can follow every role that it has ever held.
    roles: [Option<Role>; 4],
    /// By seat, the last round's turn of the role that it now has. It hints at what that role is.
    pub(crate) last_turns: [Option<PastTurn>; 4],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct PastTurn {
    /// From 0 for the first turn.
    pub(crate) position: usize,
    pub(crate) reward: i32,
    pub(crate) exchanged: bool,
}

impl Memory {
    /// Takes in a round that has just had its exchange, and that `me` played as `role`. Only the
    /// public part of `round` is read.
    pub fn add_round(&mut self, me: Seat, role: Role, round: &KnownState) {
        let Some(targets) = round.targets else { return };
        let roles = self.roles(me, role);
        self.roles = SEATS.map(|seat| roles[targets.counterpart(seat)]);
        self.last_turns = SEATS.map(|seat| {
            let (pick, picker) = round.held_by(seat)?;
            let position = round.order.iter().position(|&moved| moved == picker)?;
            Some(PastTurn { position, reward: pick.reward(), exchanged: picker != seat })
        });
    }

    /// By seat, the roles that `me` is sure of, now that its own is `role`.
    #[inline]
    pub fn roles(&self, me: Seat, role: Role) -> [Option<Role>; 4] {
        let mut roles = self.roles;
        roles[me] = Some(role);
        if roles.iter().flatten().count() == 3 {
            let last = Role::ALL.into_iter().find(|&role| !roles.contains(&Some(role)));
            roles = roles.map(|role| role.or(last));
        }
        roles
    }
}

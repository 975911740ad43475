//! What one viewer has been told so far.

use crate::names::Names;
use marble_core::{Event, Pick, Role, Rules, SEATS, Seat, Slot, Viewer};

#[derive(Debug)]
pub(crate) struct Sheet {
    pub(crate) names: Names,
    pub(crate) rules: Rules,
    pub(crate) viewer: Viewer,
    pub(crate) marbles: [u32; 4],
    pub(crate) roles: [Option<Role>; 4],
    /// By slot: the multiplier that was last seen there, and how.
    pub(crate) slots: [Option<(i16, Sight)>; 7],
    /// By seat: the card that it holds.
    held: [Option<Pick>; 4],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sight {
    Placed,
    Swapped,
    Picked(Seat),
}

impl Sheet {
    pub(crate) fn new(names: Names, rules: Rules, viewer: Viewer) -> Self {
        let (roles, slots, held) = Default::default();
        Self { names, rules, viewer, marbles: [rules.start(); 4], roles, slots, held }
    }

    pub(crate) fn note(&mut self, event: &Event) {
        match *event {
            Event::RoleGiven { seat, role } => self.roles[seat.index()] = Some(role),
            Event::RoundBegan { .. } => (self.slots, self.held) = Default::default(),
            Event::Placed { multipliers, .. } => {
                self.slots = multipliers.map(|seen| Some((seen, Sight::Placed)))
            }
            Event::Swapped { slots, multipliers, .. } => {
                for (slot, seen) in slots.both().map(Slot::index).into_iter().zip(multipliers) {
                    self.slots[slot] = Some((seen, Sight::Swapped));
                }
            }
            Event::Picked { seat, slot, multiplier } => {
                self.slots[slot.index()] = Some((multiplier, Sight::Picked(seat)));
                self.held[seat.index()] = Some(Pick { slot, multiplier });
            }
            Event::Exchanged { seats } => {
                self.held = SEATS.map(|seat| self.held[seats.counterpart(seat).index()])
            }
            Event::Settled { marbles, .. } => self.marbles = marbles,
            Event::Ended { roles, .. } => self.roles = roles.map(Some),
            _ => {}
        }
    }

    /// Each seat that holds a card, with that card.
    pub(crate) fn holdings(&self) -> impl Iterator<Item = (Seat, Pick)> {
        SEATS.into_iter().filter_map(|seat| Some((seat, self.held[seat.index()]?)))
    }

    /// The viewer's own role, if it has one.
    pub(crate) fn own_role(&self) -> Option<Role> {
        let Viewer::Seat(seat) = self.viewer else { return None };
        self.roles[seat.index()]
    }

    /// The last line of a game.
    pub(crate) fn verdict(&self, winner: Option<Seat>) -> String {
        match winner {
            Some(seat) => format!("{} wins and becomes the Marble Master!", &self.names[seat]),
            None => {
                format!("The game is a draw: nobody has won by round {}.", self.rules.max_rounds())
            }
        }
    }
}

/// What a role may do, to follow "You".
pub(crate) fn powers(role: Role) -> &'static str {
    match role {
        Role::Ordinary => "only pick a slot",
        Role::Seer => "see two cards and swap them, then pick",
        Role::Master => "place the cards before the round, then pick",
        Role::Gambler => "set the order, target two who exchange, then pick",
    }
}

/// `the Seer`, but `Ordinary`.
pub(crate) fn titled(role: Role) -> String {
    if role == Role::Ordinary { role.to_string() } else { format!("the {role}") }
}

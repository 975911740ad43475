//! What a viewer has been told so far.

use crate::{Event, Pair, Pick, Role, Rules, SEATS, Slot, Swap, View};
use tabletop::{Outcome, Seat};

/// What one viewer knows, built from the events that reached it. Unlike a [`View`], it can stand
/// between any two events, such as after the exchange and before the scoring.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KnownState {
    /// The settings.
    pub rules: Rules,
    /// The round, counted from 1.
    pub round: u32,
    /// By seat, the marbles now.
    pub marbles: [u32; 4],
    /// By seat, the marbles as the round began.
    pub marbles_before: [u32; 4],
    /// By seat, the roles that the viewer was told.
    pub roles: [Option<Role>; 4],
    /// As much of this round's order as is known.
    pub order: Vec<Seat>,
    /// By seat, this round's picks.
    pub picks: [Option<Pick>; 4],
    /// By slot, the multipliers as the Master placed them.
    pub placed: Option<[i16; 7]>,
    /// The Seer's swap.
    pub swapped: Option<Swap>,
    /// The Gambler's targets.
    pub targets: Option<Pair<Seat>>,
    /// Whether the targets have exchanged role and card yet.
    pub exchanged: bool,
    /// By seat, the round's rewards, once it is scored.
    pub rewards: Option<[i32; 4]>,
    /// How the game ended, if it has.
    pub outcome: Option<Outcome>,
}

/// How a viewer last saw the card in a slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seen {
    /// The Master placed it there. It may have been swapped since.
    Placed,
    /// The Seer swapped it there.
    Swapped,
    /// This seat picked it, in front of everyone.
    Picked(Seat),
}

impl KnownState {
    /// What is known before the deal.
    pub fn new(rules: Rules) -> Self {
        Self::at_round(rules, 1, [rules.start(); 4], [None; 4])
    }

    /// What the events would have told the view's seat. Once the game is over, a view no longer has
    /// the last round's moves and rewards, so neither does this.
    pub fn from_view(view: &View) -> Self {
        let rules = *view.rules();
        let own_role = SEATS.map(|seat| view.role().filter(|_| view.seat() == Some(seat)));
        let roles = view.roles().map_or(own_role, |roles| roles.map(Some));
        Self {
            order: view.order().to_vec(),
            picks: view.picks(),
            placed: view.placed().map(|cards| cards.map(|card| rules.multiplier(card))),
            swapped: view.swapped(),
            targets: view.targets(),
            outcome: view.outcome(),
            ..Self::at_round(rules, view.round(), view.marbles(), roles)
        }
    }

    fn at_round(rules: Rules, round: u32, marbles: [u32; 4], roles: [Option<Role>; 4]) -> Self {
        Self {
            rules,
            round,
            marbles,
            marbles_before: marbles,
            roles,
            order: Vec::new(),
            picks: [None; 4],
            placed: None,
            swapped: None,
            targets: None,
            exchanged: false,
            rewards: None,
            outcome: None,
        }
    }

    /// Takes in the viewer's next event.
    pub fn observe(&mut self, event: &Event) {
        match *event {
            Event::RoleGiven { seat, role } => set(&mut self.roles, seat, role),
            Event::RoundBegan { round } => {
                *self = Self::at_round(self.rules, round, self.marbles, self.roles);
            }
            Event::Placed { multipliers, .. } => self.placed = Some(multipliers),
            Event::Ordered { order, .. } => self.order = order.to_vec(),
            Event::TurnBegan { seat } if self.order.contains(&seat) => {}
            Event::TurnBegan { seat } => self.order.push(seat),
            Event::Swapped { slots, multipliers, .. } => {
                self.swapped = Some(Swap { slots, multipliers });
            }
            Event::Targeted { seats, .. } => self.targets = Some(seats),
            Event::Picked { seat, slot, multiplier } => {
                set(&mut self.picks, seat, Pick { slot, multiplier });
            }
            Event::Exchanged { seats } => (self.targets, self.exchanged) = (Some(seats), true),
            Event::Settled { rewards, marbles } => {
                (self.rewards, self.marbles) = (Some(rewards), marbles);
            }
            Event::Ended { winner, roles } => {
                (self.outcome, self.roles) = (Some(Outcome { winner }), roles.map(Some));
            }
        }
    }

    /// The multiplier that the viewer last saw in `slot` in this round, and how it saw it.
    pub fn card_in(&self, slot: Slot) -> Option<(i16, Seen)> {
        let picked = SEATS.into_iter().find_map(|seat| {
            let pick = self.picks[seat].filter(|pick| pick.slot == slot)?;
            Some((pick.multiplier, Seen::Picked(seat)))
        });
        let swapped = || {
            let swap = self.swapped?;
            let at = swap.slots.both().iter().position(|&swapped| swapped == slot)?;
            Some((swap.multipliers[at], Seen::Swapped))
        };
        picked.or_else(swapped).or_else(|| Some((self.placed?[slot], Seen::Placed)))
    }

    /// The card that `seat` holds now, and who picked it: someone else after an exchange.
    pub fn held_by(&self, seat: Seat) -> Option<(Pick, Seat)> {
        let exchange = self.targets.filter(|_| self.exchanged);
        let picker = exchange.map_or(seat, |targets| targets.counterpart(seat));
        Some(((*self.picks.get(picker.index())?)?, picker))
    }
}

/// Sets a seat's entry. A seat that is not at the table is ignored, because an event that was read
/// from JSON may name one.
fn set<T>(by_seat: &mut [Option<T>], seat: Seat, value: T) {
    if let Some(entry) = by_seat.get_mut(seat.index()) {
        *entry = Some(value);
    }
}

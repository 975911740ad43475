//! What one seat knows of one round.

use marble_core::{
    Action, Card, Decision, Event, MarbleMaster, Pair, Pick, Role, Rules, Seat, Slot, Swap, View,
};

/// Built from events, or from a view: the two are equal unless events were missed.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Round {
    pub(super) me: Seat,
    pub(super) rules: Rules,
    number: u32,
    marbles: [u32; 4],
    role: Option<Role>,
    /// As much as is known.
    order: Vec<Seat>,
    picks: [Option<Pick>; 4],
    targets: Option<Pair<Seat>>,
    pub(super) placed: Option<[i16; 7]>,
    swapped: Option<Swap>,
}

impl Round {
    pub(super) fn first(me: Seat, rules: Rules) -> Self {
        let (order, picks, targets, placed, swapped) = Default::default();
        let marbles = [rules.start(); 4];
        Self { me, rules, number: 1, marbles, role: None, order, picks, targets, placed, swapped }
    }

    /// `None` off the seat's turn.
    pub(super) fn of(view: &View) -> Option<Self> {
        view.asked()?;
        Some(Self {
            me: view.seat()?,
            rules: *view.rules(),
            number: view.round(),
            marbles: view.marbles(),
            role: view.role(),
            order: view.order().to_vec(),
            picks: view.picks(),
            targets: view.targets(),
            placed: view.placed().map(|cards| cards.map(|card| view.rules().multiplier(card))),
            swapped: view.swapped(),
        })
    }

    pub(super) fn note(&mut self, event: &Event) {
        match *event {
            Event::RoleGiven { role, .. } => self.role = Some(role),
            Event::RoundBegan { round: number } => {
                let Self { marbles, role, .. } = *self;
                *self = Self { number, marbles, role, ..Self::first(self.me, self.rules) };
            }
            Event::Placed { multipliers, .. } => self.placed = Some(multipliers),
            Event::Ordered { order, .. } => self.order = order.to_vec(),
            Event::TurnBegan { seat } if !self.order.contains(&seat) => self.order.push(seat),
            Event::Swapped { slots, multipliers, .. } => {
                self.swapped = Some(Swap { slots, multipliers })
            }
            Event::Targeted { seats, .. } | Event::Exchanged { seats } => {
                self.targets = Some(seats)
            }
            Event::Picked { seat, slot, multiplier } => {
                if let Some(pick) = self.picks.get_mut(seat.index()) {
                    *pick = Some(Pick { slot, multiplier });
                }
            }
            Event::Settled { marbles, .. } => self.marbles = marbles,
            _ => {}
        }
    }

    /// Whether these roles give this seat its own.
    pub(super) fn fits(&self, roles: [Role; 4]) -> bool {
        roles.get(self.me.index()).copied() == self.role
    }

    /// The game as the round began, had the roles been these.
    pub(super) fn opening(&self, roles: [Role; 4]) -> Option<MarbleMaster> {
        MarbleMaster::after_rounds(self.rules, self.number.checked_sub(1)?, self.marbles, roles)
            .ok()
    }

    /// By slot, what is known to lie there now. A placement is no proof, as it may be swapped.
    pub(super) fn seen(&self) -> [Option<i16>; 7] {
        let mut seen = [None; 7];
        let swapped = self
            .swapped
            .into_iter()
            .flat_map(|swap| swap.slots.both().into_iter().zip(swap.multipliers));
        for (slot, multiplier) in
            swapped.chain(self.picks.iter().flatten().map(|p| (p.slot, p.multiplier)))
        {
            seen[slot.index()] = Some(multiplier);
        }
        seen
    }

    /// The swaps that `seer` may have made: just `None` if it has not swapped yet.
    pub(super) fn possible_swaps(&self, seer: Seat) -> Vec<Option<Pair<Slot>>> {
        if seer == self.me || self.picks[seer.index()].is_none() {
            return vec![self.swapped.map(|swap| swap.slots)];
        }
        let earlier = || self.order.iter().take_while(|&&seat| seat != seer);
        let taken = |slot| earlier().any(|seat| self.pick_of(*seat) == Some(slot));
        let open = || Slot::ALL.into_iter().filter(|&slot| !taken(slot));
        open()
            .flat_map(|a| open().filter(move |&b| a < b).map(move |b| Some(Pair::new(a, b))))
            .collect()
    }

    fn pick_of(&self, seat: Seat) -> Option<Slot> {
        Some(self.picks.get(seat.index()).copied()??.slot)
    }

    /// Whether `seat` could have made this move, given the hidden `swap`.
    pub(super) fn allows(&self, seat: Seat, action: Action, swap: Option<Pair<Slot>>) -> bool {
        match action {
            Action::Place(_) => true,
            Action::Order(order) => order.starts_with(&self.order),
            Action::Swap(slots) => swap == Some(slots),
            Action::Target(seats) => self.targets.is_none_or(|known| known == seats),
            Action::Pick(slot) => self.pick_of(seat) == Some(slot),
        }
    }

    /// This seat's own move, if it has made it. `cards` is the placement.
    pub(super) fn own_move(&self, decision: Decision, cards: [Card; 7]) -> Option<Action> {
        match decision {
            Decision::Place => self.placed.map(|_| Action::Place(cards)),
            Decision::Order => self.order[..].try_into().ok().map(Action::Order),
            Decision::Swap => self.swapped.map(|swap| Action::Swap(swap.slots)),
            Decision::Target => self.targets.map(Action::Target),
            Decision::Pick => self.pick_of(self.me).map(Action::Pick),
        }
    }
}

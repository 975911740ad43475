//! What one seat knows of one round.

use marble_core::{
    Action, Card, Decision, KnownState, MarbleMaster, Pair, Role, Rules, Seat, Seen, Slot, View,
};

/// Built from events, or from a view: the two are equal unless events were missed.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Round {
    pub(super) me: Seat,
    pub(super) known: KnownState,
}

impl Round {
    pub(super) fn first(me: Seat, rules: Rules) -> Self {
        Self { me, known: KnownState::new(rules) }
    }

    /// `None` off the seat's turn.
    pub(super) fn of(view: &View) -> Option<Self> {
        view.asked()?;
        Some(Self { me: view.seat()?, known: KnownState::from_view(view) })
    }

    /// Whether these roles give this seat its own.
    pub(super) fn fits(&self, roles: [Role; 4]) -> bool {
        roles.get(self.me.index()) == self.known.roles.get(self.me.index()).and_then(Option::as_ref)
    }

    /// The game as the round began, had the roles been these.
    pub(super) fn opening(&self, roles: [Role; 4]) -> Option<MarbleMaster> {
        let KnownState { rules, round, marbles, .. } = self.known;
        MarbleMaster::after_rounds(rules, round.checked_sub(1)?, marbles, roles).ok()
    }

    /// By slot, what is known to lie there now. A placement is no proof, as it may be swapped.
    pub(super) fn seen(&self) -> [Option<i16>; 7] {
        Slot::ALL.map(|slot| match self.known.card_in(slot)? {
            (_, Seen::Placed) => None,
            (multiplier, _) => Some(multiplier),
        })
    }

    /// The swaps that `seer` may have made: the only entry is `None` if it has not swapped yet.
    pub(super) fn possible_swaps(&self, seer: Seat) -> Vec<Option<Pair<Slot>>> {
        if seer == self.me || self.known.picks[seer].is_none() {
            return vec![self.known.swapped.map(|swap| swap.slots)];
        }
        let earlier = || self.known.order.iter().take_while(|&&seat| seat != seer);
        let taken = |slot| earlier().any(|seat| self.pick_of(*seat) == Some(slot));
        let open = || Slot::ALL.into_iter().filter(|&slot| !taken(slot));
        open()
            .flat_map(|a| open().filter(move |&b| a < b).map(move |b| Some(Pair::new(a, b))))
            .collect()
    }

    fn pick_of(&self, seat: Seat) -> Option<Slot> {
        Some(self.known.picks.get(seat.index()).copied()??.slot)
    }

    /// Whether `seat` could have made this move, given the hidden `swap`.
    pub(super) fn allows(&self, seat: Seat, action: Action, swap: Option<Pair<Slot>>) -> bool {
        match action {
            Action::Place(_) => true,
            Action::Order(order) => {
                self.known.order.iter().zip(order).all(|(&known, seat)| known == seat)
            }
            Action::Swap(slots) => swap == Some(slots),
            Action::Target(seats) => self.known.targets.is_none_or(|known| known == seats),
            Action::Pick(slot) => self.pick_of(seat) == Some(slot),
        }
    }

    /// This seat's own move, if it has made it. `cards` is the placement.
    pub(super) fn own_move(&self, decision: Decision, cards: [Card; 7]) -> Option<Action> {
        match decision {
            Decision::Place => self.known.placed.map(|_| Action::Place(cards)),
            Decision::Order => self.known.order[..].try_into().ok().map(Action::Order),
            Decision::Swap => self.known.swapped.map(|swap| Action::Swap(swap.slots)),
            Decision::Target => self.known.targets.map(Action::Target),
            Decision::Pick => self.pick_of(self.me).map(Action::Pick),
        }
    }
}

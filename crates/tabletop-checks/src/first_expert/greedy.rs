//! The rules of thumb of `greedy`, which the habits build on.

use marble_core::{Action, Card, Rules, Seat, Slot, View};

/// Divisible by any number of cards, so that a mean over cards stays a whole number.
pub(super) const SCALE: i32 = 420;

/// By slot, the expected reward times [`SCALE`]. An unseen slot holds the mean unseen card.
pub(super) fn expected_rewards(view: &View) -> [i32; 7] {
    let seen = view.multipliers();
    let all: i32 = view.rules().multipliers().into_iter().map(i32::from).sum();
    let unseen_sum = all - seen.into_iter().flatten().map(i32::from).sum::<i32>();
    let unseen = seen.iter().filter(|multiplier| multiplier.is_none()).count() as i32;
    let mean = SCALE * unseen_sum / unseen.max(1);
    Slot::ALL.map(|slot| match seen[slot] {
        Some(multiplier) => SCALE * slot.reward(multiplier),
        None => mean * slot.reward(1),
    })
}

/// The cards from the lowest multiplier to the highest.
pub(super) fn ascending(rules: &Rules) -> [Card; 7] {
    let mut cards = Card::ALL;
    cards.sort_by_key(|&card| rules.multiplier(card));
    cards
}

/// How much the rules of thumb like any move but a placement.
pub(super) fn score(view: &View, me: Seat, rewards: &[i32; 7], action: Action) -> i32 {
    match action {
        Action::Place(_) => 0,
        Action::Order(order) => (order[3] == me).into(),
        Action::Swap(slots) => slots.both().iter().map(|slot| i32::from(slot.number())).sum(),
        Action::Target(seats) if seats.contains(me) => {
            let card = view.picks()[seats.counterpart(me)];
            card.map_or(i32::MIN, |card| SCALE * card.reward())
        }
        Action::Target(_) => view.open_slots().iter().map(|&slot| rewards[slot]).max().unwrap_or(0),
        Action::Pick(slot) => {
            let given_away = view.targets().is_some_and(|seats| seats.contains(me));
            if given_away { -rewards[slot] } else { rewards[slot] }
        }
    }
}

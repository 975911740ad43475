//! Marble Master's observations and actions. The manual has their layout.
//!
//! Seats are counted from the observer's own, so that one policy serves every seat.

use crate::observer::Features;
use crate::{Observer, PythonGame};
use marble_bots::policy::Memory;
use marble_core::{
    Action, Card, Decision, Event, Game, KnownState, MarbleMaster, Move, Pair, Pick,
};
use marble_core::{Random, Role, Rules, SEATS, Seat, Slot, View};
use std::sync::LazyLock;

/// The rounds before this one that an observation shows.
const PAST_ROUNDS: usize = 2;
const PAST_ROUND_SIZE: usize = 32;

/// The first action of each kind. The picks begin at 0.
const FIRST_CARD: u8 = 7;
const FIRST_SWAP: u8 = 14;
const FIRST_TARGET: u8 = 35;
const FIRST_ORDER: u8 = 41;

/// The swaps, targets and orders as seat 0 makes them, in the engine's order.
static NUMBERED: LazyLock<Vec<Action>> = LazyLock::new(|| {
    let roles = [Role::Seer, Role::Gambler, Role::Master, Role::Ordinary];
    let mut game =
        MarbleMaster::after_rounds(Rules::default(), 0, [0; 4], roles).expect("it is a fresh game");
    let mut actions = Vec::new();
    while let (marble_core::Turn::Seat(seat), 0) = (game.turn(), game.rounds()) {
        let legal: Vec<_> = MarbleMaster::legal(&game.view(seat)).collect();
        game.apply(Move::Seat(seat, legal[0]), &mut |_, _| ()).expect("it is legal");
        actions.extend(legal);
    }
    let of = |decision| {
        actions.iter().copied().filter(move |action: &Action| action.decision() == decision)
    };
    of(Decision::Swap).chain(of(Decision::Target)).chain(of(Decision::Order)).collect()
});

impl PythonGame for MarbleMaster {
    type Observer = MarbleObserver;
    type Narrator = marble_text::MarbleNarrator;

    fn resample(view: &View, events: &[Event], random: &mut Random) -> Option<Vec<Move<Self>>> {
        Self::moves_consistent_with(view, events, random)
    }

    fn start_for(rules: Rules, _: &[Event]) -> Option<Self> {
        Some(Self::new(rules))
    }
}

#[derive(Clone)]
pub struct MarbleObserver {
    me: Seat,
    round: KnownState,
    memory: Memory,
    /// Their part of the observation, from the latest. It is written once, as each round ends.
    past: [[f32; PAST_ROUND_SIZE]; PAST_ROUNDS],
}

/// Multipliers and rewards as shares of the largest.
struct Scale(i16);

impl Scale {
    fn new(rules: &Rules) -> Self {
        Self(rules.multipliers().into_iter().map(i16::abs).fold(1, i16::max))
    }

    fn multiplier(&self, multiplier: i16) -> f32 {
        f32::from(multiplier) / f32::from(self.0)
    }

    fn reward(&self, reward: i32) -> f32 {
        reward as f32 / Slot::ALL[6].reward(self.0) as f32
    }
}

impl Observer<MarbleMaster> for MarbleObserver {
    const SIZE: usize = 184;
    const ACTIONS: usize = 65;
    const LISTENS: bool = true;

    fn new(me: Seat, rules: &Rules) -> Self {
        Self {
            me,
            round: KnownState::new(*rules),
            memory: Memory::default(),
            past: Default::default(),
        }
    }

    fn observe(&mut self, event: &Event) {
        let round = &mut self.round;
        round.observe(event);
        if let (Event::Exchanged { seats }, Some(role)) = (event, round.roles[self.me]) {
            self.past = [[0.0; _], self.past[0]];
            let (scale, mut out) = (Scale::new(&round.rules), Features(&mut self.past[0]));
            for seat in [0, 1, 2, 3].map(|step| from_own(self.me, step)) {
                let pick = round.picks[seat];
                out.one_of(4, round.order.iter().take(4).position(|&moved| moved == seat));
                out.number(pick.map_or(0.0, |pick| f32::from(pick.slot.number()) / 6.0));
                out.number(scale.multiplier(pick.map_or(0, |pick| pick.multiplier)));
                out.number(scale.reward(pick.map_or(0, Pick::reward)));
                out.flag(seats.contains(seat));
            }
            // An event that was read from JSON may name any seat.
            if seats.both().iter().all(|seat| SEATS.contains(seat)) {
                self.memory.add_round(self.me, role, round);
            }
        }
    }

    fn write(&self, view: &View, chosen: &[u8], out: &mut Features) {
        let (rules, picks) = (view.rules(), view.picks());
        let scale = Scale::new(rules);
        let seats = [0, 1, 2, 3].map(|step| from_own(self.me, step));
        let roles = view.role().map_or([None; 4], |role| self.memory.roles(self.me, role));

        out.one_of(5, view.asked().map(|asked| asked as usize));
        out.number(view.round() as f32 / rules.max_rounds() as f32);
        rules.multipliers().into_iter().for_each(|card| out.number(scale.multiplier(card)));

        let mut seen = view.multipliers();
        for (slot, card) in seen.iter_mut().zip(cards(chosen)) {
            *slot = Some(rules.multiplier(card));
        }
        // Searching for each slot and seat in turn would be slow, as no branch could be predicted.
        let (mut is_open, mut turns) = ([false; 7], [None; 4]);
        view.open_slots().iter().for_each(|&slot| is_open[slot] = true);
        view.order().iter().enumerate().for_each(|(turn, &seat)| turns[seat] = Some(turn));
        for slot in Slot::ALL {
            let multiplier = seen[slot].unwrap_or(0);
            out.flag(is_open[slot]);
            out.flag(seen[slot].is_some());
            out.number(scale.multiplier(multiplier));
            out.number(scale.reward(slot.reward(multiplier)));
            out.flag(view.swapped().is_some_and(|swap| swap.slots.contains(slot)));
        }
        for seat in seats {
            out.number(view.marbles()[seat] as f32 / rules.goal() as f32);
            out.one_of(
                4,
                view.roles().map_or(roles[seat], |roles| Some(roles[seat])).map(Role::index),
            );
            out.one_of(4, turns[seat]);
            out.one_of(7, picks[seat].map(|pick| pick.slot.index()));
            out.number(scale.reward(picks[seat].map_or(0, Pick::reward)));
            out.flag(view.targets().is_some_and(|targets| targets.contains(seat)));
        }
        out.take(PAST_ROUNDS * PAST_ROUND_SIZE).copy_from_slice(self.past.as_flattened());
    }

    fn allowed(view: &View, chosen: &[u8]) -> u128 {
        let range = |first: u8, end: u8| (1 << end) - (1 << first);
        let bits = |actions: &mut dyn Iterator<Item = u8>| {
            actions.fold(0, |bits, action| bits | 1 << action)
        };
        match view.asked() {
            None => 0,
            Some(Decision::Place) => {
                range(FIRST_CARD, FIRST_SWAP) & !bits(&mut chosen.iter().copied())
            }
            Some(Decision::Order) => range(FIRST_ORDER, Self::ACTIONS as u8),
            Some(Decision::Target) => range(FIRST_TARGET, FIRST_ORDER),
            Some(Decision::Pick) => bits(&mut view.open_slots().iter().map(|slot| slot.number())),
            Some(Decision::Swap) => {
                let swaps = (FIRST_SWAP..FIRST_TARGET).zip(NUMBERED.iter());
                bits(
                    &mut swaps
                        .filter(|&(_, &swap)| view.check(swap).is_ok())
                        .map(|(action, _)| action),
                )
            }
        }
    }

    fn decode(view: &View, chosen: &[u8]) -> Option<Action> {
        let me = view.seat()?;
        let seat = |counted: Seat| from_own(me, counted.index());
        Some(match *chosen.first()? {
            action @ ..FIRST_CARD => Action::Pick(Slot::ALL[usize::from(action)]),
            ..FIRST_SWAP if chosen.len() < 6 => return None,
            ..FIRST_SWAP => {
                // The last card has only one place left.
                let last = Card::ALL
                    .into_iter()
                    .find(|&card| !cards(chosen).any(|placed| placed == card))?;
                let mut placed = [last; 7];
                placed.iter_mut().zip(cards(chosen)).for_each(|(slot, card)| *slot = card);
                Action::Place(placed)
            }
            action => match NUMBERED[usize::from(action - FIRST_SWAP)] {
                Action::Target(seats) => Action::Target(Pair::from(seats.both().map(seat))),
                Action::Order(seats) => Action::Order(seats.map(seat)),
                swap => swap,
            },
        })
    }

    fn describe(action: u8) -> String {
        match action {
            ..FIRST_CARD => format!("pick {action}"),
            FIRST_CARD..FIRST_SWAP => format!("place card {}", action - FIRST_CARD),
            _ => NUMBERED[usize::from(action - FIRST_SWAP)].to_string(),
        }
    }
}

/// The seat that is `steps` on from `me`.
fn from_own(me: Seat, steps: usize) -> Seat {
    SEATS[(me.index() + steps) % SEATS.len()]
}

/// The cards of a placement so far, from slot 0.
fn cards(chosen: &[u8]) -> impl Iterator<Item = Card> {
    chosen
        .iter()
        .filter_map(|action| Card::ALL.get(usize::from(action.checked_sub(FIRST_CARD)?)).copied())
}

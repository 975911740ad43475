//! War of Greek Gods' observations and actions. The manual has their layout.

use crate::observer::Features;
use crate::{Observer, PythonGame};
use wgg_core::{
    Action, Element, Event, Game, HandSlot, Move, Random, Rules, Seat, Ties, View, WarOfGods,
    opponent,
};

/// The first action that sends a card. Those before it choose a pillar.
const FIRST_SEND: u8 = 4;
/// A power is shown in units of this many points.
const POWER_UNIT: f32 = 100.0;

impl PythonGame for WarOfGods {
    type Observer = WggObserver;
    type Narrator = wgg_text::WggNarrator;

    /// Every move is public.
    fn resample(
        _: &View,
        _: &[Event],
        moves: &[Move<Self>],
        _: &mut Random,
    ) -> Option<Vec<Move<Self>>> {
        Some(moves.into())
    }
}

/// The view has all that matters in this game, so there is nothing to remember.
#[derive(Clone)]
pub struct WggObserver(Seat);

impl Observer<WarOfGods> for WggObserver {
    const SIZE: usize = 39;
    const ACTIONS: usize = 7;

    fn new(seat: Seat, _: &Rules) -> Self {
        Self(seat)
    }

    fn observe(&mut self, _: &Event) {}

    fn write(&self, view: &View, _: &[u8], out: &mut Features) {
        out.one_of(2, view.asked().map(|asked| asked as usize));
        out.number(view.round() as f32 / view.rules().max_rounds() as f32);
        out.flag(view.rules().ties() == Ties::Reroll);
        out.flag(view.host() == self.0);
        out.one_of(4, view.pillar().map(Element::index));
        for seat in [self.0, opponent(self.0)] {
            out.one_of(3, view.sent()[seat].map(HandSlot::index));
            for power in view.hands()[seat].iter().flat_map(|card| card.0) {
                out.number(power as f32 / POWER_UNIT);
            }
        }
    }

    fn allowed(view: &View, _: &[u8]) -> u128 {
        let number = |action| match action {
            Action::Pillar(pillar) => pillar.index(),
            Action::Send(card) => usize::from(FIRST_SEND) + card.index(),
        };
        WarOfGods::legal(view).fold(0, |bits, action| bits | 1 << number(action))
    }

    fn decode(_: &View, chosen: &[u8]) -> Option<Action> {
        chosen.first().copied().map(numbered)
    }

    fn describe(action: u8) -> String {
        numbered(action).to_string()
    }
}

fn numbered(action: u8) -> Action {
    match action.checked_sub(FIRST_SEND) {
        None => Action::Pillar(Element::ALL[usize::from(action)]),
        Some(card) => Action::Send(HandSlot::ALL[usize::from(card)]),
    }
}

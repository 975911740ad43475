//! War of Greek Gods' observations and actions. The manual has their layout.

use crate::observer::Features;
use crate::{Observer, PythonGame};
use wgg_core::{
    Action, Card, Chance, Deck, Element, Event, Game, HandSlot, Move, Random, Rules, Seat, Ties,
    View, WarOfGods, opponent,
};

/// The first action that sends a card. Those before it choose a pillar.
const FIRST_SEND: u8 = 4;
/// A power is shown in units of this many points.
const POWER_UNIT: f32 = 100.0;

impl PythonGame for WarOfGods {
    type Observer = WggObserver;
    type Narrator = wgg_text::WggNarrator;

    /// Every move is public.
    fn resample(_: &View, events: &[Event], _: &mut Random) -> Option<Vec<Move<Self>>> {
        let played = |event: &Event| match *event {
            Event::Dealt { cards, .. } => Some(Move::Chance(Chance::Deal(cards))),
            Event::PillarChosen { seat, pillar } => Some(Move::Seat(seat, Action::Pillar(pillar))),
            Event::Sent { seat, card, .. } => Some(Move::Seat(seat, Action::Send(card))),
            Event::Rolled { dice } => Some(Move::Chance(Chance::Dice(dice))),
            _ => None,
        };
        Some(events.iter().filter_map(played).collect())
    }

    /// A seat is told nothing of the cards that were not dealt, so they are given no power.
    fn start_for(rules: Rules, events: &[Event]) -> Option<Self> {
        let Event::Dealt { hands, cards } = events.first()? else { return None };
        let (powers, dealt) = (hands.as_flattened(), cards.as_flattened());
        let card = |position| {
            let at = dealt.iter().position(|&dealt| dealt == position);
            Card::new(&format!("Card {position}"), "", at.map_or([0; 4], |at| powers[at].0)).ok()
        };
        let deck = (0..=*dealt.iter().max()?).map(card).collect::<Option<_>>()?;
        Self::new(Deck::new(deck).ok()?, rules).ok()
    }
}

/// The view has all that matters in this game, so there is nothing to remember.
#[derive(Clone)]
pub struct WggObserver(Seat);

impl Observer<WarOfGods> for WggObserver {
    const SIZE: usize = 39;
    const ACTIONS: usize = 7;
    const LISTENS: bool = false;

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

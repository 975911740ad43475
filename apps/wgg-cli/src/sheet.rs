//! What has been told of a game so far.

use wgg_core::{Card, Deck, Element, Event, HandSlot, PLAYER, Rules, SEATS, Seat};

pub(crate) fn side(seat: Seat) -> &'static str {
    if seat == PLAYER { "Player" } else { "Dealer" }
}

#[derive(Debug)]
pub(crate) struct Sheet {
    deck: Deck,
    pub(crate) rules: Rules,
    /// By seat, with the powers as they are now.
    hands: [Vec<Card>; 2],
    pub(crate) pillar: Element,
    sent: [HandSlot; 2],
}

impl Sheet {
    pub(crate) fn new(deck: Deck, rules: Rules) -> Self {
        Self {
            deck,
            rules,
            hands: Default::default(),
            pillar: Element::Earth,
            sent: [HandSlot::ALL[0]; 2],
        }
    }

    pub(crate) fn note(&mut self, event: &Event) {
        match *event {
            Event::Dealt { cards, .. } => {
                self.hands = cards
                    .map(|hand| hand.map(|at| self.deck.cards()[usize::from(at)].clone()).into());
            }
            Event::PillarChosen { pillar, .. } => self.pillar = pillar,
            Event::Sent { seat, card, .. } => self.sent[seat.index()] = card,
            Event::Transferred { powers: after, .. } => {
                for seat in SEATS.map(Seat::index) {
                    let card = &mut self.hands[seat][self.sent[seat].index()];
                    let mut powers = card.powers();
                    powers[self.pillar] = after[seat];
                    *card = card.with_powers(powers);
                }
            }
            _ => {}
        }
    }

    pub(crate) fn hand(&self, seat: Seat) -> &[Card] {
        &self.hands[seat.index()]
    }

    /// The card that `seat` sent last.
    pub(crate) fn sent(&self, seat: Seat) -> &Card {
        &self.hand(seat)[self.sent[seat.index()].index()]
    }
}

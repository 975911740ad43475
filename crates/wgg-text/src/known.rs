//! What has been told of a game so far.

use wgg_core::{Card, Die, Element, Event, Game, Hand, HandSlot, PLAYER, Rules, SEATS};
use wgg_core::{Seat, WarOfGods, is_open};

/// The table as the events have shown it. Unlike a view, it has the cards' names, and it can
/// stand between any two events, such as after the dice and before the points move.
#[derive(Clone, Debug)]
pub struct KnownState {
    /// The round, counted from 1.
    pub round: u32,
    /// Who hosts it.
    pub host: Seat,
    /// This round's pillar.
    pub pillar: Option<Element>,
    /// By seat, the card sent in this round and the power that it had then.
    pub sent: [Option<(HandSlot, u32)>; 2],
    /// By seat, this round's latest roll.
    pub dice: Option<[Die; 2]>,
    /// By seat, with the powers as they are now.
    hands: [Vec<Card>; 2],
    /// The game before the deal, for its deck and rules.
    start: WarOfGods,
}

impl KnownState {
    pub(crate) fn new(start: WarOfGods) -> Self {
        let hands = Default::default();
        Self { round: 1, host: PLAYER, pillar: None, sent: [None; 2], dice: None, hands, start }
    }

    pub(crate) fn observe(&mut self, event: &Event) {
        match *event {
            Event::Dealt { cards, .. } => {
                let card = |&at: &u16| self.start.starting_deck().cards().get(usize::from(at));
                self.hands = cards.map(|hand| hand.iter().filter_map(card).cloned().collect());
            }
            Event::RoundBegan { round, host } => {
                (self.round, self.host) = (round, host);
                (self.pillar, self.sent, self.dice) = (None, [None; 2], None);
            }
            Event::PillarChosen { pillar, .. } => self.pillar = Some(pillar),
            Event::Sent { seat, card, power } if SEATS.contains(&seat) => {
                self.sent[seat] = Some((card, power));
            }
            Event::Rolled { dice } => self.dice = Some(dice),
            Event::Transferred { powers, .. } => {
                for seat in SEATS {
                    self.set_power(seat, powers[seat]);
                }
            }
            _ => {}
        }
    }

    fn set_power(&mut self, seat: Seat, power: u32) -> Option<()> {
        let card = self.hands[seat].get_mut(self.sent[seat]?.0.index())?;
        let mut powers = card.powers();
        powers[self.pillar?] = power;
        *card = card.with_powers(powers);
        Some(())
    }

    /// The settings.
    pub fn rules(&self) -> &Rules {
        self.start.rules()
    }

    /// A side's three cards, with their powers as they are now. It has none before the deal.
    pub fn hand(&self, seat: Seat) -> &[Card] {
        self.hands.get(seat.index()).map_or(&[], Vec::as_slice)
    }

    /// The card that `seat` has sent in this round.
    pub fn sent_card(&self, seat: Seat) -> Option<&Card> {
        let (slot, _) = (*self.sent.get(seat.index())?)?;
        self.hand(seat).get(slot.index())
    }

    /// That card's power at the pillar, when it was sent and now.
    pub fn sent_power(&self, seat: Seat) -> Option<(u32, u32)> {
        let now = self.sent_card(seat)?.powers()[self.pillar?];
        Some((self.sent[seat]?.1, now))
    }

    /// Whether `pillar` can be chosen.
    pub fn is_open(&self, pillar: Element) -> bool {
        is_open(&self.powers(), pillar)
    }

    /// The power that should fill a bar: the same for all six cards, so that they can be compared.
    pub fn full_bar(&self) -> u32 {
        self.powers().as_flattened().iter().flat_map(|powers| powers.0).fold(100, u32::max)
    }

    pub(crate) fn sent_name(&self, seat: Seat) -> &str {
        self.sent_card(seat).map_or("", Card::name)
    }

    pub(crate) fn pillar_name(&self) -> &'static str {
        self.pillar.map_or("", Element::name)
    }

    fn powers(&self) -> [Hand; 2] {
        let powers = |seat, at| self.hand(seat).get(at).map(Card::powers).unwrap_or_default();
        SEATS.map(|seat| std::array::from_fn(|at: usize| powers(seat, at)))
    }
}

//! A point in a game, with only what the odds depend on.

use crate::lives::Lives;
use wgg_core::{
    Action, DEALER, Element, Hand, HandSlot, POINTS_PER_PIP, SEATS, Seat, Ties, View, can_send,
    opponent,
};

/// A point in a game that is under way. It leaves out `max_rounds`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub(crate) hands: [Hand; 2],
    pub(crate) host: Seat,
    pub(crate) ties: Ties,
    pub(crate) pillar: Option<Element>,
    sent: [Option<HandSlot>; 2],
}

impl Position {
    /// The start of a round. `hands` has the Player's hand first.
    pub fn new(hands: [Hand; 2], host: Seat, ties: Ties) -> Self {
        Self { hands, host: host.min(DEALER), ties, pillar: None, sent: [None; 2] }
    }

    /// Where a game stands: `None` before the deal and after the end.
    pub fn of(view: &View) -> Option<Self> {
        let start = Self::new(*view.hands(), view.host(), view.rules().ties());
        let under_way = view.outcome().is_none() && start.open_pillars().next().is_some();
        under_way.then_some(Self { pillar: view.pillar(), sent: view.sent(), ..start })
    }

    /// Who chooses next: `None` when the dice are due.
    pub fn chooser(&self) -> Option<Seat> {
        [self.host, opponent(self.host)].into_iter().find(|&seat| self.sent[seat].is_none())
    }

    pub(crate) fn lives(&self, pillar: Element) -> Lives {
        Lives::of(&self.hands, pillar)
    }

    pub(crate) fn open_pillars(&self) -> impl Iterator<Item = Element> {
        Element::ALL.into_iter().filter(|&pillar| wgg_core::is_open(&self.hands, pillar))
    }

    /// Each legal move, with the position after it.
    pub(crate) fn choices(&self) -> Vec<(Action, Self)> {
        let Some(seat) = self.chooser() else { return Vec::new() };
        let Some(pillar) = self.pillar else {
            let choose = |pillar| (Action::Pillar(pillar), Self { pillar: Some(pillar), ..*self });
            return self.open_pillars().map(choose).collect();
        };
        let send = |card| {
            let mut after = *self;
            after.sent[seat] = Some(card);
            (Action::Send(card), after)
        };
        let able = |&card: &HandSlot| can_send(self.hands[seat][card], pillar);
        HandSlot::ALL.into_iter().filter(able).map(send).collect()
    }

    /// By seat, the rank in [`Lives`] of the card sent to `pillar`, or 0 if it is yet to be sent.
    pub(crate) fn ranks(&self, pillar: Element) -> [usize; 2] {
        SEATS.map(|seat| {
            let lives = self.hands[seat].map(|card| card[pillar].div_ceil(POINTS_PER_PIP));
            let stronger = |card: HandSlot| lives.iter().filter(|&&l| l > lives[card]).count();
            self.sent[seat].map_or(0, stronger)
        })
    }
}

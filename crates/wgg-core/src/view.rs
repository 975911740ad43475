//! What a seat knows, which in this game is everything on the table.

mod json;

use crate::{Action, Decision, Element, Hand, HandSlot, Illegal, Rules, SEATS, deal, opponent};
use serde::{Deserialize, Serialize};
use tabletop::{Outcome, Seat, Turn};

/// The table: all of a game but the deck.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Board {
    pub(crate) hands: [Hand; 2],
    pub(crate) rules: Rules,
    /// Completed rounds.
    pub(crate) rounds: u32,
    pub(crate) pillar: Option<Element>,
    /// By seat.
    pub(crate) sent: [Option<HandSlot>; 2],
    pub(crate) turn: Turn,
}

impl Board {
    pub(crate) fn undealt(rules: Rules) -> Self {
        let (hands, sent) = Default::default();
        Self { hands, rules, rounds: 0, pillar: None, sent, turn: Turn::Chance }
    }

    #[inline]
    pub(crate) fn host(&self) -> Seat {
        SEATS[self.rounds as usize % 2]
    }

    #[inline]
    pub(crate) fn check(&self, seat: Seat, action: Action) -> Result<(), Illegal> {
        if self.turn != Turn::Seat(seat) {
            return Err(Illegal::NotYourTurn);
        }
        match (action, self.pillar) {
            (Action::Pillar(pillar), None) if deal::is_open(&self.hands, pillar) => Ok(()),
            (Action::Pillar(pillar), None) => Err(Illegal::ClosedPillar(pillar)),
            (Action::Send(card), Some(pillar)) => {
                match self.hands[seat.index()][card.index()][pillar] {
                    0 => Err(Illegal::NoPower(pillar)),
                    _ => Ok(()),
                }
            }
            (Action::Pillar(_), Some(_)) => Err(Illegal::WrongDecision(seat, Decision::Send)),
            (Action::Send(_), None) => Err(Illegal::WrongDecision(seat, Decision::Pillar)),
        }
    }

    /// Makes a move that has been checked.
    #[inline]
    pub(crate) fn act(&mut self, seat: Seat, action: Action) {
        match action {
            Action::Pillar(pillar) => self.pillar = Some(pillar),
            Action::Send(card) => {
                self.sent[seat.index()] = Some(card);
                self.turn =
                    if seat == self.host() { Turn::Seat(opponent(seat)) } else { Turn::Chance };
            }
        }
    }
}

/// The table as one seat, or a spectator, sees it. Cards are only their powers here.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "json::Json", try_from = "json::Json")]
pub struct View {
    pub(crate) board: Board,
    pub(crate) seat: Option<Seat>,
}

impl View {
    /// Whose view this is: `None` for a spectator's.
    pub fn seat(&self) -> Option<Seat> {
        self.seat
    }

    /// The settings.
    pub fn rules(&self) -> &Rules {
        &self.board.rules
    }

    /// What this seat must decide now: `None` when it is not its turn.
    #[inline]
    pub fn asked(&self) -> Option<Decision> {
        let decision = if self.board.pillar.is_none() { Decision::Pillar } else { Decision::Send };
        (Turn::Seat(self.seat?) == self.board.turn).then_some(decision)
    }

    /// The round, counted from 1. Once the game is over, the last one.
    pub fn round(&self) -> u32 {
        self.board.rounds + u32::from(self.outcome().is_none())
    }

    /// How the game ended, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        self.board.turn.outcome()
    }

    /// Who hosts [`round`](Self::round).
    pub fn host(&self) -> Seat {
        SEATS[(self.round() as usize + 1) % 2]
    }

    /// This round's pillar, once it is chosen. Once the game is over, the last one.
    pub fn pillar(&self) -> Option<Element> {
        self.board.pillar
    }

    /// By seat, the card sent in this round. Once the game is over, the last ones.
    pub fn sent(&self) -> [Option<HandSlot>; 2] {
        self.board.sent
    }

    /// By seat, the cards' powers now: all 0 before the deal.
    pub fn hands(&self) -> &[Hand; 2] {
        &self.board.hands
    }

    /// Whether `pillar` can be chosen: both sides hold a card with power above 0 in it.
    pub fn is_open(&self, pillar: Element) -> bool {
        deal::is_open(&self.board.hands, pillar)
    }

    /// Whether the game would accept `action` from this seat now, and if not, why.
    #[inline]
    pub fn check(&self, action: Action) -> Result<(), Illegal> {
        self.board.check(self.seat.ok_or(Illegal::NotYourTurn)?, action)
    }

    /// Bit `n` is set if the `n`th pillar, or the `n`th card of the hand, is a legal move.
    #[inline]
    fn legal_bits(&self) -> u32 {
        let Some(seat) = self.seat.filter(|_| self.asked().is_some()) else { return 0 };
        match self.board.pillar {
            None => Element::ALL.iter().map(|&e| u32::from(self.is_open(e)) << e.index()).sum(),
            Some(pillar) => {
                let hand = self.board.hands[seat.index()].iter().enumerate();
                hand.map(|(at, card)| u32::from(card[pillar] > 0) << at).sum()
            }
        }
    }

    #[inline]
    pub(crate) fn legal_count(&self) -> u32 {
        self.legal_bits().count_ones()
    }

    /// Pillars go from Earth to Fire and cards by position. Seeds depend on this order.
    #[inline]
    pub(crate) fn legal_nth(&self, n: u32) -> Option<Action> {
        let bits = self.legal_bits();
        // Counting the positions up to which there are too few moves needs no branch.
        let at = (0..4).filter(|&at| (bits & ((2 << at) - 1)).count_ones() <= n).count();
        match self.board.pillar {
            None => Element::ALL.get(at).copied().map(Action::Pillar),
            Some(_) => HandSlot::ALL.get(at).copied().map(Action::Send),
        }
    }
}

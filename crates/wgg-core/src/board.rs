//! The state of a game apart from its deck: the hands, the round so far and the legal moves.

use crate::{
    Action, Decision, Element, Hand, HandSlot, Illegal, PLAYER, Rules, SEATS, can_send, deal,
    opponent,
};
use tabletop::{Outcome, Seat, Turn};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Board {
    pub(crate) hands: [Hand; 2],
    pub(crate) rules: Rules,
    /// Completed rounds.
    pub(crate) rounds: u32,
    pub(crate) pillar: Option<Element>,
    /// By seat.
    pub(crate) sent: [Option<HandSlot>; 2],
    pub(crate) outcome: Option<Outcome>,
    /// Bit `n` is set if the `n`th pillar, or the `n`th card of the hand, is a legal move. No
    /// seat is due when none is set.
    legal: u8,
    due: Seat,
}

/// For each value of `Board::legal`: how many bits are set, and the moves that they stand for. The first
/// table has pillars, and the second has cards to send.
static MOVES: [[(u8, [Action; 4]); 16]; 2] = {
    let mut tables = [[(0, [Action::Pillar(Element::Earth); 4]); 16]; 2];
    let mut at = 0;
    while at < 2 * 16 * 4 {
        let (sends, set, bit) = (at / 64 == 1, at / 4 % 16, at % 4);
        let (count, moves) = &mut tables[sends as usize][set];
        if set >> bit & 1 == 1 {
            moves[*count as usize] = match sends {
                // No set of cards has its last bit set, so that entry is never used.
                true => Action::Send(HandSlot::ALL[bit % 3]),
                false => Action::Pillar(Element::ALL[bit]),
            };
            *count += 1;
        }
        at += 1;
    }
    tables
};

/// Who hosts the round that follows `rounds` completed ones.
#[inline]
pub(crate) fn host_after(rounds: u32) -> Seat {
    SEATS[rounds as usize % 2]
}

impl Board {
    pub(crate) fn undealt(rules: Rules) -> Self {
        let (hands, pillar, sent, outcome) = Default::default();
        Self { hands, rules, rounds: 0, pillar, sent, outcome, legal: 0, due: PLAYER }
    }

    #[inline]
    pub(crate) fn host(&self) -> Seat {
        host_after(self.rounds)
    }

    #[inline]
    pub(crate) fn turn(&self) -> Turn {
        match self.legal {
            0 => self.outcome.map_or(Turn::Chance, Turn::Over),
            _ => Turn::Seat(self.due),
        }
    }

    #[inline]
    pub(crate) fn is_due(&self, seat: Seat) -> bool {
        self.legal != 0 && self.due == seat
    }

    /// The legal pillars, from Earth to Fire, or the legal cards. Seeds depend on this order.
    #[inline]
    pub(crate) fn legal(&self) -> &'static [Action] {
        let (count, moves) =
            &MOVES[usize::from(self.pillar.is_some())][usize::from(self.legal) % 16];
        &moves[..usize::from(*count)]
    }

    #[inline]
    pub(crate) fn begin_round(&mut self) {
        (self.pillar, self.sent) = (None, [None; 2]);
        (self.due, self.legal) = (self.host(), deal::open_pillars(&self.hands));
    }

    #[inline]
    pub(crate) fn check(&self, seat: Seat, action: Action) -> Result<(), Illegal> {
        let allowed = |at: usize, why| if self.legal >> at & 1 == 1 { Ok(()) } else { Err(why) };
        match (action, self.pillar) {
            _ if !self.is_due(seat) => Err(Illegal::NotYourTurn),
            (Action::Pillar(pillar), None) => {
                allowed(pillar.index(), Illegal::ClosedPillar(pillar))
            }
            (Action::Send(card), Some(pillar)) => allowed(card.index(), Illegal::NoPower(pillar)),
            (Action::Pillar(_), Some(_)) => Err(Illegal::WrongDecision(seat, Decision::Send)),
            (Action::Send(_), None) => Err(Illegal::WrongDecision(seat, Decision::Pillar)),
        }
    }

    /// Makes a move that has been checked.
    #[inline]
    pub(crate) fn act(&mut self, seat: Seat, action: Action) {
        match (action, self.pillar) {
            (Action::Pillar(pillar), _) => {
                self.pillar = Some(pillar);
                self.ask_for_card(seat, pillar);
            }
            (Action::Send(card), pillar) => {
                self.sent[seat] = Some(card);
                match pillar.filter(|_| seat == self.host()) {
                    Some(pillar) => self.ask_for_card(opponent(seat), pillar),
                    None => (self.due, self.legal) = (PLAYER, 0),
                }
            }
        }
    }

    #[inline]
    fn ask_for_card(&mut self, seat: Seat, pillar: Element) {
        let hand = self.hands[seat].iter().enumerate();
        self.legal = hand.map(|(at, card)| u8::from(can_send(*card, pillar)) << at).sum();
        self.due = seat;
    }
}

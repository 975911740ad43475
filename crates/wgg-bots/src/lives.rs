//! One pillar, reduced to what decides games. Dice move multiples of 10, so a power matters only
//! as `ceil(power / 10)` lives, and a hand's order does not matter at all.

use wgg_core::{Die, Element, Hand, POINTS_PER_PIP, Ties};

/// By seat, each card's lives in one element, most first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Lives(pub(crate) [[u32; 3]; 2]);

/// What one roll does to a war.
pub(crate) enum RollResult {
    PlayerWins,
    DealerWins,
    GoesOn(Lives),
}

/// The rolls that end a round: by how much the Player's die is higher, and in how many ways.
pub(crate) fn rolls(ties: Ties) -> impl Iterator<Item = (i32, u32)> {
    let faces = Die::ALL.len() as i32;
    let margins = (1 - faces..faces).filter(move |&margin| margin != 0 || ties != Ties::Reroll);
    margins.map(move |margin| (margin, (faces - margin.abs()) as u32))
}

impl Lives {
    pub(crate) fn of(hands: &[Hand; 2], pillar: Element) -> Self {
        Self::sorted(hands.map(|hand| hand.map(|card| card[pillar].div_ceil(POINTS_PER_PIP))))
    }

    fn sorted(sides: [[u32; 3]; 2]) -> Self {
        Self(
            sides
                .map(|[a, b, c]| [a.max(b).max(c), a.min(b).max(a.max(b).min(c)), a.min(b).min(c)]),
        )
    }

    pub(crate) fn total(self) -> u64 {
        self.0.as_flattened().iter().copied().map(u64::from).sum()
    }

    /// `sent` gives each side's card by rank: 0 is its strongest.
    pub(crate) fn after(self, sent: [usize; 2], margin: i32) -> RollResult {
        let Self([mut player, mut dealer]) = self;
        player[sent[0]] = player[sent[0]].saturating_add_signed(margin);
        dealer[sent[1]] = dealer[sent[1]].saturating_add_signed(-margin);
        match (player[sent[0]], dealer[sent[1]]) {
            (_, 0) => RollResult::PlayerWins,
            (0, _) => RollResult::DealerWins,
            _ => RollResult::GoesOn(Self::sorted([player, dealer])),
        }
    }

    /// By seat, the rolls out of 36 that win the game at once between the two strongest cards.
    pub(crate) fn winning_rolls(self) -> [u32; 2] {
        let mut wins = [0; 2];
        for (margin, ways) in rolls(Ties::Draw) {
            match self.after([0, 0], margin) {
                RollResult::PlayerWins => wins[0] += ways,
                RollResult::DealerWins => wins[1] += ways,
                RollResult::GoesOn(_) => {}
            }
        }
        wins
    }
}

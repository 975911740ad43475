//! The states that one pillar can reach, and the wars that lead between them.

use crate::lives::{Lives, RollResult, rolls};
use std::collections::BTreeMap;
use wgg_core::Ties;

/// A war between two given cards.
#[derive(Clone, Debug)]
pub(crate) struct War {
    /// By seat, the chance to win the game in this round.
    pub(crate) wins: [f32; 2],
    /// The other outcomes: each one's chance, and the state that it leads to.
    pub(crate) next: Vec<(f32, u32)>,
}

/// The wars of one state: a row for each card of the Player's, a column for each of the Dealer's.
#[derive(Clone, Debug)]
pub(crate) struct Wars {
    pub(crate) cards: [usize; 2],
    pub(crate) grid: Vec<War>,
}

/// The states that one pillar can reach. They are numbered as they are found, nearest first.
#[derive(Clone, Debug)]
pub(crate) struct PillarGraph {
    pub(crate) states: Vec<Lives>,
    /// For the states that have been explored, which are the first ones.
    pub(crate) wars: Vec<Wars>,
    /// How many outcomes `wars` holds in all.
    pub(crate) links: usize,
    numbers: BTreeMap<Lives, u32>,
    ties: Ties,
    any_card: bool,
}

impl PillarGraph {
    /// State 0 is `start`. Unless `any_card`, only each side's strongest card is sent.
    pub(crate) fn new(start: Lives, ties: Ties, any_card: bool) -> Self {
        let numbers = BTreeMap::from([(start, 0)]);
        Self { states: vec![start], wars: Vec::new(), links: 0, numbers, ties, any_card }
    }

    pub(crate) fn number(&self, lives: Lives) -> Option<usize> {
        self.numbers.get(&lives).map(|&number| number as usize)
    }

    pub(crate) fn is_complete(&self) -> bool {
        self.wars.len() == self.states.len()
    }

    /// The war between the cards of these ranks. The states that it leads to are added.
    pub(crate) fn war(&mut self, lives: Lives, sent: [usize; 2]) -> War {
        let all_ways: u32 = rolls(self.ties).map(|(_, ways)| ways).sum();
        let mut war = War { wins: [0.0; 2], next: Vec::with_capacity(11) };
        for (margin, ways) in rolls(self.ties) {
            let chance = ways as f32 / all_ways as f32;
            match lives.after(sent, margin) {
                RollResult::PlayerWins => war.wins[0] += chance,
                RollResult::DealerWins => war.wins[1] += chance,
                RollResult::GoesOn(next) => {
                    let number = *self.numbers.entry(next).or_insert_with(|| {
                        self.states.push(next);
                        self.states.len() as u32 - 1
                    });
                    war.next.push((chance, number));
                }
            }
        }
        war
    }

    /// Explores states in order while there are any and `go_on` holds.
    pub(crate) fn explore_while(&mut self, go_on: impl Fn(&Self) -> bool) {
        while let Some(&lives) = self.states.get(self.wars.len()).filter(|_| go_on(self)) {
            let tried = if self.any_card { 3 } else { 1 };
            let cards =
                lives.0.map(|side| side[..tried].iter().filter(|&&lives| lives > 0).count());
            let pairs = (0..cards[0] * cards[1]).map(|at| [at / cards[1], at % cards[1]]);
            let grid: Vec<_> = pairs.map(|sent| self.war(lives, sent)).collect();
            self.links += grid.iter().map(|war| war.next.len()).sum::<usize>();
            self.wars.push(Wars { cards, grid });
        }
    }
}

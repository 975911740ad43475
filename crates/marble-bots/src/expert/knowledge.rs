//! What the expert has heard of a game, and what it makes of that.

use super::{round::Round, theory::Theory};
use marble_core::{Event, Rules, Seat};
use std::sync::OnceLock;

/// It forgets the past after every so many rounds. So it soon catches up with a game of any length.
const REMEMBERED_ROUNDS: u32 = 100;

/// Hearing an event takes no thought. Rounds are learnt from only when the theories are wanted.
#[derive(Clone, Debug)]
pub(super) struct Knowledge {
    pub(super) round: Round,
    /// As the first of the `unlearnt` rounds began.
    earlier: Vec<Theory>,
    unlearnt: Vec<Round>,
    /// As the present round began.
    present: OnceLock<Vec<Theory>>,
}

impl Knowledge {
    pub(super) fn new(seat: Seat, rules: Rules) -> Self {
        let round = Round::first(seat, rules);
        Self { round, earlier: Theory::all(), unlearnt: Vec::new(), present: OnceLock::new() }
    }

    pub(super) fn observe(&mut self, event: &Event) {
        self.round.known.observe(event);
        let Event::Exchanged { .. } = event else { return };
        if let Some(theories) = self.present.take() {
            self.earlier = theories;
            self.unlearnt.clear();
        }
        if self.round.known.round.is_multiple_of(REMEMBERED_ROUNDS) {
            self.earlier = Theory::all();
            self.unlearnt.clear();
        }
        self.unlearnt.push(self.round.clone());
    }

    pub(super) fn theories(&self) -> &[Theory] {
        self.present.get_or_init(|| {
            let mut theories = self.earlier.clone();
            for round in &self.unlearnt {
                theories
                    .retain_mut(|theory| round.fits(theory.roles) && theory.learn(round).is_some());
                Theory::rescale(&mut theories);
            }
            theories
        })
    }
}

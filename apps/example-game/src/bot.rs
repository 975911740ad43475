//! An opponent.

use crate::rules::rank;
use crate::{Action, Mia, View};
use tabletop::{Decider, Game, decide_with};

/// It lies only when it must, and doubts a claim that most rolls could not beat.
pub fn cautious() -> impl Decider<Mia> {
    decide_with::<Mia>(|view: &View, _| match view.roll {
        Some(roll) if rank(view.roll) > rank(view.claim) => Some(Action::Claim(roll)),
        Some(_) => Mia::legal_nth(view, 0),
        None if rank(view.claim) >= rank(Some(62)) => Some(Action::Doubt),
        None => Some(Action::Believe),
    })
}

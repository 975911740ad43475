//! The player in the middle of the ladder.

use crate::Greedy;
use crate::policy::{Player, Policy, ascending};
use marble_core::{
    Action, Card, Decider, Decision, Event, MarbleMaster, Random, Rules, Seat, Slot, Stop, View,
};

/// One of its moves in this many is bold.
const BOLD_ONE_IN: u32 = 3;

/// Varies its play from move to move. It does not search, and it can be outwitted.
///
/// - Most moves are **sly**: they follow the mixed strategy that self-play learned.
/// - A third are **bold**: it shuffles the cards as Master, and otherwise plays as [`Greedy`] does.
/// - After a round that paid nearly the most that a round can, it is **trusting**. It still hides its
///   own cards, but expects the best ones on top again.
///
/// It is deterministic within a release, and may change in a later one.
#[derive(Clone, Debug)]
pub struct Bluffer {
    sly: Player<'static>,
    /// The sum of the last round's rewards.
    last_payout: i64,
}

impl Default for Bluffer {
    fn default() -> Self {
        Self { sly: Player::new(Policy::learned()), last_payout: 0 }
    }
}

/// What the four best cards pay in the four highest slots.
fn best_payout(rules: &Rules) -> i64 {
    let cards = Slot::ALL.into_iter().zip(ascending(rules)).skip(3);
    cards.map(|(slot, card)| i64::from(slot.reward(rules.multiplier(card)))).sum()
}

impl Decider<MarbleMaster> for Bluffer {
    fn decide(&mut self, view: &View, random: &mut Random) -> Result<Action, Stop> {
        let random = &mut random.fork();
        let is_bold = random.below(BOLD_ONE_IN) == 0;
        let is_trusting = 4 * self.last_payout > 3 * best_payout(view.rules()).max(0);
        match view.asked() {
            Some(Decision::Place) if is_bold => {
                let mut cards = Card::ALL;
                random.shuffle(&mut cards);
                Ok(Action::Place(cards))
            }
            Some(asked) if asked != Decision::Place && (is_bold || is_trusting) => {
                Greedy.decide(view, random)
            }
            _ => self.sly.decide(view, random),
        }
    }

    /// A decision takes one fork from the seat's stream, and changes nothing else.
    fn catch_up(&mut self, _: &View, random: &mut Random) -> Result<(), Stop> {
        random.fork();
        Ok(())
    }

    fn start(&mut self, seat: Seat, rules: &Rules, random: &mut Random) -> Result<(), Stop> {
        *self = Self::default();
        self.sly.start(seat, rules, random)
    }

    fn observe(&mut self, event: &Event) -> Result<(), Stop> {
        if let Event::Settled { rewards, .. } = event {
            self.last_payout = rewards.iter().copied().map(i64::from).sum();
        }
        self.sly.observe(event)
    }
}

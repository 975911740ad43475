//! The rule-of-thumb player. Its play never changes, because seeds depend on it.

use crate::policy::ascending;
use marble_core::{Action, Decider, Decision, Game, MarbleMaster, Random, Seat, Slot, Stop, View};

/// Plays for the best reward in this round, with one rule for each decision:
///
/// - **Place** the cards in ascending order, which makes the best reward as large as it can be.
/// - **Order** itself last, so that it sees every other card before it targets.
/// - **Swap** the two highest open slots, to see the cards that matter most.
/// - **Target** itself and the holder of the best card, unless an open slot promises more.
/// - **Pick** the best expected reward; or the worst, when that card is to be given away.
///
/// Ties are broken at random.
#[derive(Clone, Copy, Debug, Default)]
pub struct Greedy;

impl Decider<MarbleMaster> for Greedy {
    fn decide(&mut self, view: &View, random: &mut Random) -> Result<Action, Stop> {
        let (Some(me), Some(asked)) = (view.seat(), view.asked()) else { return Err(Stop::NoMove) };
        if asked == Decision::Place {
            return Ok(Action::Place(ascending(view.rules())));
        }
        let needs_rewards = matches!(asked, Decision::Target | Decision::Pick);
        let rewards = if needs_rewards { expected_rewards(view) } else { [0; 7] };
        let best =
            random.best(MarbleMaster::legal(view), |&action| score(view, me, &rewards, action));
        best.ok_or(Stop::NoMove)
    }

    fn listens(&self) -> bool {
        false
    }
}

/// How much the rules of thumb like any move but a placement.
#[inline(always)]
pub(crate) fn score(view: &View, me: Seat, rewards: &[i32; 7], action: Action) -> i32 {
    match action {
        Action::Place(_) => 0,
        Action::Order(order) => (order[3] == me).into(),
        Action::Swap(slots) => slots.both().iter().map(|slot| i32::from(slot.number())).sum(),
        Action::Target(seats) if seats.contains(me) => {
            let card = view.picks()[seats.counterpart(me)];
            card.map_or(i32::MIN, |card| SCALE * card.reward())
        }
        Action::Target(_) => view.open_slots().iter().map(|&slot| rewards[slot]).max().unwrap_or(0),
        Action::Pick(slot) => {
            let given_away = view.targets().is_some_and(|seats| seats.contains(me));
            if given_away { -rewards[slot] } else { rewards[slot] }
        }
    }
}

/// Divisible by any number of cards, so that a mean over cards stays a whole number.
pub(crate) const SCALE: i32 = 420;

/// By slot, the expected reward times [`SCALE`]. An unseen slot holds the mean unseen card.
pub(crate) fn expected_rewards(view: &View) -> [i32; 7] {
    let seen = view.multipliers();
    let all: i32 = view.rules().multipliers().into_iter().map(i32::from).sum();
    let unseen_sum = all - seen.into_iter().flatten().map(i32::from).sum::<i32>();
    let unseen = seen.iter().filter(|multiplier| multiplier.is_none()).count() as i32;
    let mean = SCALE * unseen_sum / unseen.max(1);
    Slot::ALL.map(|slot| match seen[slot] {
        Some(multiplier) => SCALE * slot.reward(multiplier),
        None => mean * slot.reward(1),
    })
}

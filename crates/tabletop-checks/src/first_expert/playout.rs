//! Playing one guessed round to its end.

use super::greedy::SCALE;
use super::habits::{DecisionPoint, Habit, Topic};
use super::theory::Habits;
use super::weights::{fraction, index_at};
use marble_core::{
    Action, Card, Decision, Event, Game, MarbleMaster, Move, Random, Seat, Slot, Turn,
};

/// What the expert means to do for the rest of a round.
#[derive(Clone, Copy, Debug)]
pub(super) struct Plan {
    /// Each is made when its decision comes up.
    pub(super) moves: [Option<Action>; 2],
    /// For the other decisions.
    pub(super) ordering: Habit,
    pub(super) targeting: Habit,
}

impl Plan {
    pub(super) const GREEDY: Self =
        Self { moves: [None; 2], ordering: Habit::Greedy, targeting: Habit::Greedy };

    pub(super) fn beginning(action: Action) -> Self {
        Self { moves: [Some(action), None], ..Self::GREEDY }
    }
}

/// The random numbers for one playout. Every plan is tried with the same ones, so that a
/// difference between two plans is not due to chance.
pub(super) struct RandomDraws {
    /// For an opponent's placement, if that is still to come.
    pub(super) cards: [Card; 7],
    /// Three words each for the order, the swap, the targets and the four picks. They choose the
    /// habit, whether the seat slips from it, and the move.
    words: [[u32; 3]; 7],
}

impl RandomDraws {
    pub(super) fn new(cards: [Card; 7], random: &mut Random) -> Self {
        Self { cards, words: [(); 7].map(|()| [(); 3].map(|()| random.word())) }
    }
}

/// The expert's side of a playout.
pub(super) struct Playout {
    pub(super) me: Seat,
    /// By slot, what it expects of a card that it has not seen, times [`SCALE`].
    pub(super) estimates: [i32; 7],
}

impl Playout {
    /// The estimates are the mean rewards over `placements`.
    pub(super) fn new(game: &MarbleMaster, me: Seat, placements: &[[Card; 7]]) -> Self {
        let estimates = Slot::ALL.map(|slot| {
            let reward = |cards: &[Card; 7]| slot.reward(game.rules().multiplier(cards[slot]));
            let sum: i64 = placements.iter().map(|cards| i64::from(SCALE * reward(cards))).sum();
            (sum / placements.len().max(1) as i64) as i32
        });
        Self { me, estimates }
    }

    /// Finishes the round in `game`, and returns each seat's reward.
    pub(super) fn run(
        &self,
        game: &mut MarbleMaster,
        habits: &Habits,
        plan: &Plan,
        draws: &RandomDraws,
    ) -> Option<[i32; 4]> {
        let mut settled = None;
        while let (Turn::Seat(seat), None) = (game.turn(), settled) {
            let mut point = DecisionPoint::new(game, seat);
            let decision = point.view.asked()?;
            let [which, slip, word] = draws.words[match decision {
                Decision::Place | Decision::Order => 0,
                Decision::Swap => 1,
                Decision::Target => 2,
                Decision::Pick => 3 + seat.index(),
            }];
            let planned =
                plan.moves.into_iter().flatten().find(|action| action.decision() == decision);
            let action = match planned.filter(|_| seat == self.me) {
                Some(action) => action,
                None if decision == Decision::Place => Action::Place(draws.cards),
                None if seat == self.me => {
                    point.estimates = Some(self.estimates);
                    let habit = match decision {
                        Decision::Order => plan.ordering,
                        Decision::Target => plan.targeting,
                        _ => Habit::Greedy,
                    };
                    point.one_of(point.favoured(habit), word)?
                }
                None => {
                    let topic = Topic::of(decision, point.view.role());
                    let at = index_at(&habits[seat][topic as usize], fraction(which));
                    let (habit, _) = *topic.habits().get(at)?;
                    let habit = if fraction(slip) < habit.slip() { Habit::Random } else { habit };
                    point.one_of(point.favoured(habit), word)?
                }
            };
            let watch = &mut |_, event| {
                if let Event::Settled { rewards, .. } = event {
                    settled = Some(rewards);
                }
            };
            game.apply(Move::Seat(seat, action), watch).ok()?;
        }
        settled
    }
}

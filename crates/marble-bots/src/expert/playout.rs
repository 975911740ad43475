//! Playing one guessed round to its end.

use super::habits::{DecisionPoint, Habit, Topic};
use super::plans::Plan;
use super::round_model::RoundModel;
use super::theory::Habits;
use crate::greedy::SCALE;
use crate::policy::weighted::{self, fraction};
use marble_core::{
    Action, Card, Decision, Event, Game, MarbleMaster, Move, Random, Rules, Seat, Slot, Turn,
};

/// Three words each for the order, the swap, the targets and the four picks. They choose the habit,
/// whether the seat slips from it, and the move.
type Luck = [[u32; 3]; 7];

/// A game with all that decides the rest of its round but the expert's plan. Every plan is tried in the
/// same playout, so that a difference between two plans is not due to chance.
pub(super) struct Playout<'a> {
    pub(super) game: &'a MarbleMaster,
    /// For an opponent's placement, if that is still to come.
    pub(super) cards: [Card; 7],
    pub(super) model: &'a RoundModel<'a>,
    pub(super) habits: &'a Habits,
    /// By slot, what the expert expects of a card that it has not seen.
    pub(super) estimates: [i32; 7],
    pub(super) luck: Luck,
}

pub(super) fn luck(random: &mut Random) -> Luck {
    [(); 7].map(|()| [(); 3].map(|()| random.word()))
}

/// By slot, the mean reward over `placements`, times [`SCALE`].
pub(super) fn estimates(
    rules: &Rules,
    placements: impl ExactSizeIterator<Item = [Card; 7]> + Clone,
) -> [i32; 7] {
    Slot::ALL.map(|slot| {
        let reward =
            |cards: [Card; 7]| i64::from(SCALE * slot.reward(rules.multiplier(cards[slot])));
        (placements.clone().map(reward).sum::<i64>() / placements.len().max(1) as i64) as i32
    })
}

impl Playout<'_> {
    /// The game after the round, and each seat's reward.
    pub(super) fn run(&self, plan: &Plan) -> Option<(MarbleMaster, [i32; 4])> {
        let (mut game, mut settled) = (self.game.clone(), None);
        while let (Turn::Seat(seat), None) = (game.turn(), settled) {
            let action = self.choose(&game, seat, plan)?;
            let watch = &mut |_, event| {
                if let Event::Settled { rewards, .. } = event {
                    settled = Some(rewards);
                }
            };
            game.apply(Move::Seat(seat, action), watch).ok()?;
        }
        Some((game, settled?))
    }

    fn choose(&self, game: &MarbleMaster, seat: Seat, plan: &Plan) -> Option<Action> {
        let mut point = DecisionPoint::new(game, seat);
        let decision = point.view.asked()?;
        let [which, slip, word] = self.luck[match decision {
            Decision::Place | Decision::Order => 0,
            Decision::Swap => 1,
            Decision::Target => 2,
            Decision::Pick => 3 + seat.index(),
        }];
        let habit = if seat == self.model.round.me {
            point.estimates = Some(self.estimates);
            match (decision, plan.pick, plan.style) {
                _ if decision == plan.action.decision() => return Some(plan.action),
                (Decision::Pick, Some(slot), _) => return Some(Action::Pick(slot)),
                (Decision::Pick, _, Habit::KeepsRole) => Habit::Greedy,
                (Decision::Order, _, Habit::KeepsRole) => Habit::GoesFirst,
                (.., style) => style,
            }
        } else if decision == Decision::Place {
            return Some(Action::Place(self.cards));
        } else {
            let topic = Topic::of(decision, point.view.role());
            let at = weighted::index(&self.habits[seat][topic as usize], which);
            let (habit, _) = *topic.habits().get(at)?;
            if fraction(slip) < habit.slip() { Habit::Random } else { habit }
        };
        match habit {
            Habit::Learned => self.model.learned_moves(&point.view)?.draw(&point.view, word),
            _ => point.one_of(point.favoured(habit), word),
        }
    }
}

//! Playing one guessed round to its end.

use super::habits::{Habit, Scene, Topic};
use super::theory::Habits;
use super::weights::{fraction, index_at};
use crate::prospects::SCALE;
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

/// All the chance in a playout. Plans are compared on the same luck, which cuts the noise.
pub(super) struct Luck {
    /// For an opponent's placement, if that is still to come.
    pub(super) cards: [Card; 7],
    /// For the order, the swap, the targets and each seat's pick: the habit, a slip, the move.
    words: [[u32; 3]; 7],
}

impl Luck {
    pub(super) fn new(cards: [Card; 7], random: &mut Random) -> Self {
        Self { cards, words: [(); 7].map(|()| [(); 3].map(|()| random.word())) }
    }
}

/// The expert's side of a playout.
pub(super) struct Playout {
    pub(super) me: Seat,
    /// By slot, what it expects of a card that it has not seen, times [`SCALE`].
    pub(super) hunches: [i32; 7],
}

impl Playout {
    /// The hunches are the mean rewards over `placements`.
    pub(super) fn new(game: &MarbleMaster, me: Seat, placements: &[[Card; 7]]) -> Self {
        let hunches = Slot::ALL.map(|slot| {
            let reward =
                |cards: &[Card; 7]| slot.reward(game.rules().multiplier(cards[slot.index()]));
            let sum: i64 = placements.iter().map(|cards| i64::from(SCALE * reward(cards))).sum();
            (sum / placements.len().max(1) as i64) as i32
        });
        Self { me, hunches }
    }

    /// Finishes the round in `game`, and returns each seat's reward.
    pub(super) fn run(
        &self,
        game: &mut MarbleMaster,
        habits: &Habits,
        plan: &Plan,
        luck: &Luck,
    ) -> Option<[i32; 4]> {
        let mut settled = None;
        while let (Turn::Seat(seat), None) = (game.turn(), settled) {
            let mut scene = Scene::new(game, seat);
            let decision = scene.view.asked()?;
            let [which, slip, word] = luck.words[match decision {
                Decision::Place | Decision::Order => 0,
                Decision::Swap => 1,
                Decision::Target => 2,
                Decision::Pick => 3 + seat.index(),
            }];
            let planned =
                plan.moves.into_iter().flatten().find(|action| action.decision() == decision);
            let action = match planned.filter(|_| seat == self.me) {
                Some(action) => action,
                None if decision == Decision::Place => Action::Place(luck.cards),
                None if seat == self.me => {
                    scene.hunches = Some(self.hunches);
                    let habit = match decision {
                        Decision::Order => plan.ordering,
                        Decision::Target => plan.targeting,
                        _ => Habit::Greedy,
                    };
                    scene.one_of(scene.favoured(habit), word)?
                }
                None => {
                    let topic = Topic::of(decision, scene.view.role());
                    let at = index_at(&habits[seat.index()][topic as usize], fraction(which));
                    let (habit, _) = *topic.habits().get(at)?;
                    let habit = if fraction(slip) < habit.slip() { Habit::Random } else { habit };
                    scene.one_of(scene.favoured(habit), word)?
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

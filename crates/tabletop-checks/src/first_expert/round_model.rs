//! How likely the round so far is, if one theory is right.

use super::habits::{ByHabit, DecisionPoint, MOST_HABITS, MOST_MOVES, Topic, holder};
use super::layouts::{Layouts, OBVIOUS, rearrange};
use super::round::Round;
use super::theory::{Habits, Theory, times};
use super::weights::{fraction, index_at};
use marble_core::{
    Action, Card, Decision, Game, MarbleMaster, Move, Pair, Random, Role, Seat, Slot, Turn,
};

/// A theory applied to one round. It gives the chance of each way that the round could have gone.
pub(super) struct RoundModel<'a> {
    pub(super) round: &'a Round,
    pub(super) roles: [Role; 4],
    pub(super) weight: f64,
    pub(super) habits: Habits,
    layouts: Layouts,
}

impl<'a> RoundModel<'a> {
    pub(super) fn new(round: &'a Round, theory: &Theory) -> Self {
        let layouts = theory.layouts(round, holder(theory.roles, Role::Master));
        Self { round, roles: theory.roles, weight: theory.weight, habits: theory.habits(), layouts }
    }

    /// The chance that the opponents' placing is obvious, given that this round's was `cards`.
    pub(super) fn obviousness(&self, cards: [Card; 7]) -> f64 {
        let master = holder(self.roles, Role::Master);
        let mut habits = self.habits[master][Topic::Place as usize];
        if master != self.round.me {
            habits = times(&habits, &self.layouts.chances(cards));
        }
        OBVIOUS.iter().map(|&at| habits[at]).sum::<f64>() / habits.iter().sum::<f64>()
    }

    /// Draws `count` placements. `None` if the expert is the Master, or has seen any card.
    pub(super) fn draw_placements(
        &self,
        count: usize,
        random: &mut Random,
    ) -> Option<Vec<[Card; 7]>> {
        let master = holder(self.roles, Role::Master);
        let habits = &self.habits[master][Topic::Place as usize];
        let unknown = master != self.round.me && self.round.seen() == [None; 7];
        unknown.then(|| (0..count).map(|_| self.layouts.draw(habits, random)).collect())
    }

    /// Calls `visit` with each placement that, after `swap`, fits the cards seen, and its chance.
    pub(super) fn each_placement(
        &self,
        swap: Option<Pair<Slot>>,
        visit: &mut impl FnMut([Card; 7], f64),
    ) {
        let (rules, now) = (&self.round.known.rules, self.round.seen());
        let seen = Slot::ALL.map(|slot| now[swap.map_or(slot, |swap| swap.counterpart(slot))]);
        let master = holder(self.roles, Role::Master);
        if master == self.round.me {
            let placed = self.round.known.placed.unwrap_or(rules.multipliers());
            let fits = seen
                .iter()
                .zip(placed)
                .all(|(seen, placed)| seen.is_none_or(|seen| seen == placed));
            return rules.cards_for(placed).filter(|_| fits).map_or((), |cards| visit(cards, 1.0));
        }
        let Some(mut cards) = rules.cards_for(seen) else { return };
        let free: Vec<_> = (0..seen.len()).filter(|&slot| seen[slot].is_none()).collect();
        let habits = &self.habits[master][Topic::Place as usize];
        rearrange(&mut cards, &free, &mut |cards| {
            visit(cards, times(habits, &self.layouts.chances(cards)).iter().sum());
        });
    }

    /// Plays the round as far as it is known, drawing the order and targets where they are not.
    /// For each move of an opponent's, `note` gets its chance under each habit, and overall.
    pub(super) fn replay(
        &self,
        cards: [Card; 7],
        swap: Option<Pair<Slot>>,
        random: &mut Random,
        mut note: impl FnMut(Seat, Topic, ByHabit, f64),
    ) -> Option<MarbleMaster> {
        let mut game = self.round.opening(self.roles)?;
        let rounds = game.rounds();
        while let (Turn::Seat(seat), true) = (game.turn(), game.rounds() == rounds) {
            let point = DecisionPoint::new(&game, seat);
            let decision = point.view.asked()?;
            let action = if seat == self.round.me {
                let Some(action) = self.round.own_move(decision, cards) else { break };
                action
            } else {
                let topic = Topic::of(decision, point.view.role());
                let habits = &self.habits[seat][topic as usize];
                let (action, fit) = match decision {
                    Decision::Place => (Action::Place(cards), self.layouts.chances(cards)),
                    _ => draw_move(
                        &point,
                        topic,
                        habits,
                        |action| self.round.allows(seat, action, swap),
                        random,
                    )?,
                };
                note(seat, topic, fit, times(habits, &fit).iter().sum());
                action
            };
            game.apply(Move::Seat(seat, action), &mut |_, _| ()).ok()?;
        }
        Some(game)
    }
}

/// Draws one of the `allowed` moves, and gives each habit's chance of making an allowed one.
fn draw_move(
    point: &DecisionPoint,
    topic: Topic,
    habits: &ByHabit,
    allowed: impl Fn(Action) -> bool,
    random: &mut Random,
) -> Option<(Action, ByHabit)> {
    let moves = MarbleMaster::legal(&point.view).take(MOST_MOVES).enumerate();
    let allowed: u32 = moves.map(|(n, action)| u32::from(allowed(action)) << n).sum();
    let share =
        |moves: u32| f64::from((moves & allowed).count_ones()) / f64::from(moves.count_ones());
    let by_slip = share(point.all_moves());
    let (mut favoured, mut fit) = ([0; MOST_HABITS], [0.0; MOST_HABITS]);
    for (at, &(habit, _)) in topic.habits().iter().enumerate() {
        favoured[at] = point.favoured(habit);
        fit[at] = (1.0 - habit.slip()) * share(favoured[at]) + habit.slip() * by_slip;
    }
    if allowed.count_ones() <= 1 {
        return Some((point.one_of(allowed, 0)?, fit));
    }
    let at = index_at(&times(habits, &fit), fraction(random.word()));
    let slipped = fraction(random.word()) * fit[at] < topic.habits()[at].0.slip() * by_slip;
    let moves =
        if slipped || favoured[at] & allowed == 0 { allowed } else { allowed & favoured[at] };
    Some((point.one_of(moves, random.word())?, fit))
}

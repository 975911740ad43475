//! How likely the round so far is, if one theory is right.

use super::evidence::{Observation, Support};
use super::habits::{ByHabit, DecisionPoint, Habit, MOST_HABITS, Topic, holder};
use super::layouts::Layouts;
use super::opponents::{Opponents, times};
use super::round::Round;
use super::theory::{Habits, Theory};
use crate::policy::{MOST_MOVES, Memory, Moves, Policy, weighted};
use marble_core::{
    Action, Card, Decision, Game, MarbleMaster, Move, Pair, Random, Role, Seat, Slot, Turn, View,
};
use std::array::from_fn;
use std::cell::{RefCell, RefMut};

const BUCKETS: usize = 1 << 10;

/// What the policy does with a view, and once it has been asked, what each habit favours.
#[derive(Clone)]
struct Answer {
    view: View,
    learned: Moves,
    favoured: Option<[u32; MOST_HABITS]>,
}

/// A theory applied to one round. It gives the chance of each way that the round could have gone.
pub(super) struct RoundModel<'a> {
    pub(super) round: &'a Round,
    pub(super) roles: [Role; 4],
    pub(super) weight: f64,
    evidence: Habits,
    pub(super) opponents: Opponents,
    pub(super) layouts: Layouts,
    pub(super) memories: [Memory; 4],
    /// The latest answer for each [`bucket`]. Many guesses at the secrets give a seat the same view.
    answers: RefCell<Vec<Option<Box<Answer>>>>,
}

impl<'a> RoundModel<'a> {
    pub(super) fn new(round: &'a Round, theory: &Theory) -> Option<Self> {
        let Theory { roles, weight, evidence, memories, .. } = *theory;
        let (opponents, layouts) = (Opponents::infer(&evidence, round.me), theory.layouts(round)?);
        Some(Self {
            round,
            roles,
            weight,
            evidence,
            opponents,
            layouts,
            memories,
            answers: RefCell::new(vec![None; BUCKETS]),
        })
    }

    /// Takes in what this round has shown so far.
    pub(super) fn update(&mut self, support: &Support) {
        support.update(&mut self.evidence);
        self.opponents = Opponents::infer(&self.evidence, self.round.me);
    }

    pub(super) fn master(&self) -> Seat {
        holder(self.roles, Role::Master)
    }

    /// What the learned policy would do in `view`.
    pub(super) fn learned_moves(&self, view: &View) -> Option<Moves> {
        Some(self.answer(view)?.learned)
    }

    fn answer(&self, view: &View) -> Option<RefMut<'_, Answer>> {
        let seat = view.seat()?;
        let mut answer =
            RefMut::map(self.answers.borrow_mut(), |answers| &mut answers[bucket(seat, view)]);
        if answer.as_ref().is_none_or(|answer| answer.view != *view) {
            let learned = Policy::learned().moves(view, &self.memories[seat])?;
            *answer = Some(Box::new(Answer { view: view.clone(), learned, favoured: None }));
        }
        RefMut::filter_map(answer, Option::as_deref_mut).ok()
    }

    /// By slot, the multipliers that must have been placed there, given the cards seen and `swap`.
    /// `None` if the expert placed the cards, and placed others.
    pub(super) fn placed(&self, swap: Option<Pair<Slot>>) -> Option<[Option<i16>; 7]> {
        let now = self.round.seen();
        let seen = Slot::ALL.map(|slot| now[swap.map_or(slot, |swap| swap.counterpart(slot))]);
        if self.master() != self.round.me {
            return Some(seen);
        }
        let placed = self.round.known.placed.unwrap_or(self.round.known.rules.multipliers());
        let fits =
            seen.iter().zip(placed).all(|(seen, placed)| seen.is_none_or(|seen| seen == placed));
        fits.then(|| placed.map(Some))
    }

    /// Plays the round as far as it is known, drawing the order and targets where they are not.
    /// It gives the game, and the opponents' moves.
    pub(super) fn replay(
        &self,
        cards: [Card; 7],
        swap: Option<Pair<Slot>>,
        random: &mut Random,
    ) -> Option<(MarbleMaster, Vec<Observation>)> {
        let (mut game, mut observations) = (self.round.opening(self.roles)?, Vec::with_capacity(8));
        let rounds = game.rounds();
        while let (Turn::Seat(seat), true) = (game.turn(), game.rounds() == rounds) {
            let point = DecisionPoint::new(&game, seat);
            let decision = point.view.asked()?;
            let action = if seat == self.round.me {
                let Some(action) = self.round.own_move(decision, cards) else { break };
                action
            } else {
                let topic = Topic::of(decision, point.view.role());
                let habits = &self.opponents.habits[seat][topic as usize];
                let allowed = |action| self.round.allows(seat, action, swap);
                let (action, fit) = match decision {
                    Decision::Place => {
                        (Action::Place(cards), from_fn(|at| self.layouts[at].chance(cards)))
                    }
                    _ => self.draw_move(&point, topic, habits, allowed, random)?,
                };
                observations.push(Observation {
                    seat,
                    topic,
                    fit,
                    chance: times(habits, &fit).iter().sum(),
                });
                action
            };
            game.apply(Move::Seat(seat, action), &mut |_, _| ()).ok()?;
        }
        Some((game, observations))
    }

    /// Draws one of the `allowed` moves, and gives each habit's chance of making an allowed one.
    fn draw_move(
        &self,
        point: &DecisionPoint,
        topic: Topic,
        habits: &ByHabit,
        allowed: impl Fn(Action) -> bool,
        random: &mut Random,
    ) -> Option<(Action, ByHabit)> {
        let moves = MarbleMaster::legal(&point.view).take(MOST_MOVES).enumerate();
        let allowed: u32 = moves.map(|(n, action)| u32::from(allowed(action)) << n).sum();
        let (mut answer, count) = (self.answer(&point.view)?, point.all_moves().count_ones());
        let Answer { learned, favoured, .. } = &mut *answer;
        let by_habit = |at| topic.habits().get(at).map_or(0, |&(habit, _)| point.favoured(habit));
        let favoured = favoured.get_or_insert_with(|| from_fn(by_habit));
        let (mut by_move, mut fit) = ([0.0; MOST_MOVES], [0.0; MOST_HABITS]);
        for (at, &(habit, _)) in topic.habits().iter().enumerate() {
            // This habit alone goes by more than the view.
            let favoured =
                if habit == Habit::FindsBestCard { point.favoured(habit) } else { favoured[at] };
            let slip = habit.slip();
            let (if_favoured, by_slip) = (1.0 / favoured.count_ones() as f32, slip / count as f32);
            for n in weighted::members(allowed.into()) {
                let meant = match habit {
                    Habit::Learned => learned.chances()[n],
                    _ => (favoured >> n & 1) as f32 * if_favoured,
                };
                let chance = (1.0 - slip) * meant + by_slip;
                fit[at] += chance;
                by_move[n] += habits[at] * chance;
            }
        }
        let drawn = weighted::index(&by_move[..count as usize], random.word());
        (allowed != 0).then_some((MarbleMaster::legal_nth(&point.view, drawn as u32)?, fit))
    }
}

/// A hash of what differs between a seat's views in one round.
fn bucket(seat: Seat, view: &View) -> usize {
    let mut hash = (seat.index() + 4 * view.asked().map_or(0, |asked| asked as usize)) as u32;
    let mut mix = |value: u32| hash = (hash.rotate_left(5) ^ value).wrapping_mul(0x9e37_79b9);
    view.multipliers().into_iter().for_each(|seen| mix(seen.map_or(1 << 20, |seen| seen as u32)));
    view.order().iter().for_each(|&seat| {
        mix(8 * seat.index() as u32
            + view.picks()[seat].map_or(7, |pick| pick.slot.number().into()))
    });
    view.targets().iter().flat_map(|seats| seats.both()).for_each(|seat| mix(seat.index() as u32));
    (hash >> (32 - BUCKETS.ilog2())) as usize
}

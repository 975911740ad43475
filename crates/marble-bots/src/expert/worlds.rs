//! Guesses at all the secrets, each as likely as the round so far makes it.

use super::habits::{ByHabit, MOST_HABITS, MOST_MOVES, Scene, Topic, holder};
use super::layouts::{Layouts, OBVIOUS, rearrange};
use super::round::Round;
use super::theory::{Habits, Theory, times};
use super::weights::{fraction, index_at, resample};
use marble_core::{
    Action, Card, Decision, Game, MarbleMaster, Move, Pair, Random, Role, Seat, Slot, Turn,
};

/// A game at the expert's decision, and how its opponents play in it.
#[derive(Clone)]
pub(super) struct World<'a> {
    pub(super) game: MarbleMaster,
    /// By slot: as they lie now, or as they are about to be placed.
    pub(super) cards: [Card; 7],
    /// The chance that Masters will go on putting the best card on top.
    pub(super) obviousness: f64,
    pub(super) suspects: &'a Suspects<'a>,
}

/// A theory, made ready for one round.
pub(super) struct Suspects<'a> {
    round: &'a Round,
    roles: [Role; 4],
    weight: f64,
    pub(super) habits: Habits,
    layouts: Layouts,
}

impl<'a> Suspects<'a> {
    pub(super) fn new(round: &'a Round, theory: &Theory) -> Self {
        let layouts = theory.layouts(round, holder(theory.roles, Role::Master));
        Self { round, roles: theory.roles, weight: theory.weight, habits: theory.habits(), layouts }
    }

    /// The chance that the opponents' placing is obvious, were this round's placement `cards`.
    fn obviousness(&self, cards: [Card; 7]) -> f64 {
        let master = holder(self.roles, Role::Master);
        let mut habits = self.habits[master.index()][Topic::Place as usize];
        if master != self.round.me {
            habits = times(&habits, &self.layouts.chances(cards));
        }
        OBVIOUS.iter().map(|&at| habits[at]).sum::<f64>() / habits.iter().sum::<f64>()
    }

    /// `None` unless the placement is an opponent's, and nothing is known of it.
    fn draw_placements(&self, count: usize, random: &mut Random) -> Option<Vec<[Card; 7]>> {
        let master = holder(self.roles, Role::Master);
        let habits = &self.habits[master.index()][Topic::Place as usize];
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
        let seen =
            Slot::ALL.map(|slot| now[swap.map_or(slot, |swap| swap.counterpart(slot)).index()]);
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
        let habits = &self.habits[master.index()][Topic::Place as usize];
        rearrange(&mut cards, &free, &mut |cards| {
            visit(cards, times(habits, &self.layouts.chances(cards)).iter().sum());
        });
    }

    /// Plays the round as far as it is known, drawing the order and targets where they are not.
    /// For each move of an opponent's, `note` gets its chance under each habit, and overall.
    pub(super) fn relive(
        &self,
        cards: [Card; 7],
        swap: Option<Pair<Slot>>,
        random: &mut Random,
        mut note: impl FnMut(Seat, Topic, ByHabit, f64),
    ) -> Option<MarbleMaster> {
        let mut game = self.round.opening(self.roles)?;
        let rounds = game.rounds();
        while let (Turn::Seat(seat), true) = (game.turn(), game.rounds() == rounds) {
            let scene = Scene::new(&game, seat);
            let decision = scene.view.asked()?;
            let action = if seat == self.round.me {
                let Some(action) = self.round.own_move(decision, cards) else { break };
                action
            } else {
                let topic = Topic::of(decision, scene.view.role());
                let habits = &self.habits[seat.index()][topic as usize];
                let (action, fit) = match decision {
                    Decision::Place => (Action::Place(cards), self.layouts.chances(cards)),
                    _ => explain(
                        &scene,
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
fn explain(
    scene: &Scene,
    topic: Topic,
    habits: &ByHabit,
    allowed: impl Fn(Action) -> bool,
    random: &mut Random,
) -> Option<(Action, ByHabit)> {
    let moves = MarbleMaster::legal(&scene.view).take(MOST_MOVES).enumerate();
    let allowed: u32 = moves.map(|(n, action)| u32::from(allowed(action)) << n).sum();
    let share =
        |moves: u32| f64::from((moves & allowed).count_ones()) / f64::from(moves.count_ones());
    let by_slip = share(scene.all_moves());
    let (mut favoured, mut fit) = ([0; MOST_HABITS], [0.0; MOST_HABITS]);
    for (at, &(habit, _)) in topic.habits().iter().enumerate() {
        favoured[at] = scene.favoured(habit);
        fit[at] = (1.0 - habit.slip()) * share(favoured[at]) + habit.slip() * by_slip;
    }
    if allowed.count_ones() <= 1 {
        return Some((scene.one_of(allowed, 0)?, fit));
    }
    let at = index_at(&times(habits, &fit), fraction(random.word()));
    let slipped = fraction(random.word()) * fit[at] < topic.habits()[at].0.slip() * by_slip;
    let moves =
        if slipped || favoured[at] & allowed == 0 { allowed } else { allowed & favoured[at] };
    Some((scene.one_of(moves, random.word())?, fit))
}

/// About `count` worlds, or none if no theory fits the round.
///
/// Every placement and swap is first weighed by what is cheap to know. Only those drawn from
/// that are relived, to weigh them by the picks too.
pub(super) fn draw<'a>(
    all: &'a [Suspects<'a>],
    count: usize,
    random: &mut Random,
) -> Vec<World<'a>> {
    let is_pick = |topic| matches!(topic, Topic::BlindPick | Topic::SightedPick);
    let mut guesses = Vec::new();
    for (at, suspects) in all.iter().enumerate() {
        // Before any card has shown, drawing placements is much quicker than listing them all.
        let few = suspects.draw_placements(count / 2, random);
        for swap in suspects.round.possible_swaps(holder(suspects.roles, Role::Seer)) {
            // The order, swap and targets are as likely under one placement as under another.
            let mut shared = None;
            let mut weigh = |cards, chance: f64| {
                let shared = *shared.get_or_insert_with(|| {
                    let mut weight = suspects.weight;
                    suspects.relive(cards, swap, random, |_, topic, _, chance| {
                        weight *=
                            if topic == Topic::Place || is_pick(topic) { 1.0 } else { chance };
                    });
                    weight
                });
                guesses.push(((at as u8, cards, swap), shared * chance));
            };
            match &few {
                Some(few) => few.iter().for_each(|&cards| weigh(cards, 1.0 / few.len() as f64)),
                None => suspects.each_placement(swap, &mut weigh),
            }
        }
    }
    let relived = resample(&guesses, count, random).into_iter().filter_map(|(at, cards, swap)| {
        let (suspects, mut weight) = (&all[usize::from(at)], 1.0);
        let game = suspects.relive(cards, swap, random, |_, topic, _, chance| {
            weight *= if is_pick(topic) { chance } else { 1.0 };
        })?;
        Some((
            World {
                cards: game.cards().unwrap_or(cards),
                obviousness: suspects.obviousness(cards),
                game,
                suspects,
            },
            weight,
        ))
    });
    let relived: Vec<_> = relived.collect();
    resample(&relived, count, random)
}

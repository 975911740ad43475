//! What the roles and a lead are worth against players of habit, measured on trial rounds.

use super::habits::{Habit, LEARNED, Topic, holder};
use super::layouts::OBVIOUS;
use super::plans::Plan;
use super::playout::{self, Playout};
use super::round_model::RoundModel;
use super::theory::Theory;
use crate::policy::{ascending, weighted};
use marble_core::{Action, Game, MarbleMaster, Random, Role, Rules, SEATS, Seat, Turn};
use std::array::from_fn;

/// Trial rounds for each deal of the roles.
const TRIALS: usize = 5;
/// A race longer than this many rounds is judged as one of this length.
const HORIZON: f32 = 8.0;

/// The leader's usual gain in a round, in standard deviations of a reward.
const PACE: f32 = 1.3;
/// The share of the expert's gain in a round that it counts on in each later one.
const SKILL: f32 = 0.5;
/// The lead, in standard deviations of the race that is left, that makes the odds `e` to 1.
const LEAD_SCALE: f32 = 0.7;

/// What a round tends to bring against these opponents, measured on trial rounds.
pub(super) struct Outlook {
    me: Seat,
    /// By role, in the expert's hands and in an opponent's.
    own: [RoleValue; 4],
    others: [RoleValue; 4],
    /// The standard deviation of a reward.
    spread: f32,
}

#[derive(Clone, Copy)]
struct RoleValue {
    /// Marbles gained in a round, over the table's mean.
    gain: f32,
    /// The share of rounds after which the holder still has the role.
    hold: f32,
}

#[derive(Clone, Copy, Default)]
struct Sums {
    rounds: f32,
    /// By role.
    gains: [f32; 4],
    holds: [f32; 4],
    squares: f32,
}

impl Outlook {
    /// Measures the roles against Masters whose placing is [`OBVIOUS`] if `obvious` is set, and
    /// against the other kind if not. The results differ so much that one mean would mislead.
    pub(super) fn new(model: &RoundModel, obvious: bool, random: &mut Random) -> Option<Self> {
        let (round, me, rules) = (model.round, model.round.me, &model.round.known.rules);
        let mut habits = model.opponents.habits;
        habits.as_flattened_mut().iter_mut().for_each(|by_habit| by_habit[LEARNED] = 0.0);
        let placements = SEATS.map(|master| {
            let mut habits = habits[master][Topic::Place as usize];
            habits = from_fn(|at| if OBVIOUS.contains(&at) == obvious { habits[at] } else { 0.0 });
            [(); 6 * TRIALS]
                .map(|()| model.layouts[weighted::index(&habits, random.word())].draw(random))
        });
        let estimates =
            placements.each_ref().map(|all| playout::estimates(rules, all.iter().copied()));
        let plans = trial_plans(rules);
        // By the expert's role and plan.
        let mut sums = [[Sums::default(); 2]; 4];
        for Theory { roles, .. } in Theory::all() {
            let (opening, own) = (round.opening(roles)?, roles[me]);
            let (master, has_a_choice) =
                (holder(roles, Role::Master), own.before_round().is_some());
            for _ in 0..TRIALS {
                let playout = Playout {
                    game: &opening,
                    cards: *random.choose(&placements[master])?,
                    model,
                    habits: &habits,
                    estimates: estimates[master],
                    luck: playout::luck(random),
                };
                for (plan, sums) in
                    plans.iter().zip(&mut sums[own]).take(1 + usize::from(has_a_choice))
                {
                    let (game, rewards) = playout.run(plan)?;
                    sums.add(roles, game.roles()?, rewards);
                }
            }
        }
        let best = Role::ALL.map(Role::index).map(|role| {
            let worth = |sums: &Sums| RoleValue::of(&[*sums], role).over(2.0);
            let [usual, other] = sums[role];
            if other.rounds > 0.0 && worth(&other) > worth(&usual) { other } else { usual }
        });
        let when_not = |role: usize| [1, 2, 3].map(|step| best[(role + step) % 4]);
        let variance = best.iter().map(|sums| sums.squares / sums.rounds).sum::<f32>() / 16.0;
        Some(Self {
            me,
            own: from_fn(|role| RoleValue::of(&[best[role]], role)),
            others: from_fn(|role| RoleValue::of(&when_not(role), role)),
            spread: variance.sqrt().max(0.5),
        })
    }

    /// The expert's chance to win a game that is between two rounds, or over.
    pub(super) fn win_chance(&self, game: &MarbleMaster) -> f32 {
        let (Turn::Seat(_), Some(roles)) = (game.turn(), game.roles()) else {
            let winner = game.turn().outcome().and_then(|outcome| outcome.winner);
            return f32::from(winner == Some(self.me));
        };
        let marbles = game.marbles().map(|marbles| marbles as f32);
        let to_go = game.rules().goal() as f32 - marbles.into_iter().fold(0.0, f32::max);
        let later_rounds = (to_go / self.spread / PACE).clamp(0.0, HORIZON);
        let prospect = |seat: Seat, worths: &[RoleValue; 4]| {
            marbles[seat] + worths[roles[seat]].over(later_rounds)
        };
        let skill = self.own.iter().map(|worth| worth.gain).sum::<f32>() / 3.0;
        let own = prospect(self.me, &self.own) + SKILL * skill * later_rounds;
        let scale = LEAD_SCALE * self.spread * (1.0 + later_rounds).sqrt();
        let threat = |&seat: &Seat| approximate_exp((prospect(seat, &self.others) - own) / scale);
        1.0 / (1.0 + SEATS.iter().filter(|&&seat| seat != self.me).map(threat).sum::<f32>())
    }
}

impl RoleValue {
    fn of(trials: &[Sums], role: usize) -> Self {
        let rounds: f32 = trials.iter().map(|sums| sums.rounds).sum();
        let mean = |of: fn(&Sums) -> [f32; 4]| {
            trials.iter().map(|sums| of(sums)[role]).sum::<f32>() / rounds
        };
        Self { gain: mean(|sums| sums.gains), hold: mean(|sums| sums.holds) }
    }

    /// The gain in the next round, and in up to two later ones for as long as the role is held.
    fn over(self, later_rounds: f32) -> f32 {
        let (second, third) = (later_rounds.min(1.0), (later_rounds - 1.0).clamp(0.0, 1.0));
        self.gain * (1.0 + self.hold * (second + self.hold * third))
    }
}

impl Sums {
    fn add(&mut self, roles: [Role; 4], roles_after: [Role; 4], rewards: [i32; 4]) {
        let mean = rewards.iter().sum::<i32>() as f32 / 4.0;
        self.rounds += 1.0;
        for ((role, after), reward) in roles.into_iter().zip(roles_after).zip(rewards) {
            self.holds[role] += f32::from(role == after);
            let gain = reward as f32 - mean;
            self.gains[role] += gain;
            self.squares += gain * gain;
        }
    }
}

/// The two plans that the trial rounds try. The first places the cards in ascending order and takes
/// the last turn. The second places a decoy, takes the first turn and keeps the Gambler's role.
fn trial_plans(rules: &Rules) -> [Plan; 2] {
    let ascending = ascending(rules);
    let decoy = [2, 3, 4, 6, 5, 1, 0].map(|rank| ascending[rank]);
    [(ascending, Habit::Greedy), (decoy, Habit::KeepsRole)].map(|(cards, style)| Plan {
        action: Action::Place(cards),
        pick: None,
        style,
    })
}

/// Stands in for `exp`, whose last bits differ from platform to platform.
fn approximate_exp(x: f32) -> f32 {
    let size = x.abs();
    let grown = 1.0 + size * (1.0 + size * (0.5 + size / 6.0));
    if x < 0.0 { 1.0 / grown } else { grown }
}

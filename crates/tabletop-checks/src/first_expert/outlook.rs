//! The chance to win the game from the end of a round, roles included.

use super::greedy;
use super::habits::{Habit, Topic, holder};
use super::layouts::OBVIOUS;
use super::playout::{Plan, Playout, RandomDraws};
use super::round::Round;
use super::theory::Theory;
use marble_core::{Action, Card, Game, MarbleMaster, Random, Role, SEATS, Seat, Turn};
use std::array::from_fn;

/// Trial rounds for each deal of the roles.
const TRIALS: usize = 10;
/// A race longer than this many rounds is judged as one of this length.
const HORIZON: f64 = 8.0;

/// The leader's usual gain in a round, in standard deviations of a reward.
const PACE: f64 = 1.3;
/// The share of the expert's gain in a round that it counts on in each later one.
const SKILL: f64 = 0.5;
/// The lead, in standard deviations of the race that is left, that makes the odds `e` to 1.
const LEAD_SCALE: f64 = 0.7;

/// What a round tends to bring against these opponents, measured on trial rounds.
pub(super) struct Outlook {
    me: Seat,
    /// By role, in the expert's hands and in an opponent's.
    own: [RoleValue; 4],
    others: [RoleValue; 4],
    /// The standard deviation of a reward.
    spread: f64,
}

#[derive(Clone, Copy)]
struct RoleValue {
    /// Marbles gained in a round, over the table's mean.
    gain: f64,
    /// The share of rounds after which the holder still has the role.
    hold: f64,
}

#[derive(Clone, Copy, Default)]
struct Sums {
    rounds: f64,
    /// By role.
    gains: [f64; 4],
    holds: [f64; 4],
    squares: f64,
}

impl Outlook {
    /// Measures the roles against Masters whose placing is [`OBVIOUS`] if `obvious` is set, and
    /// against the other kind if not. The results differ so much that one mean would mislead.
    pub(super) fn new(
        round: &Round,
        theory: &Theory,
        obvious: bool,
        random: &mut Random,
    ) -> Option<Self> {
        let (me, habits) = (round.me, theory.habits());
        let placements = SEATS.map(|master| {
            let (layouts, habits) =
                (theory.layouts(round, master), &habits[master][Topic::Place as usize]);
            let habits =
                from_fn(|at| if OBVIOUS.contains(&at) == obvious { habits[at] } else { 0.0 });
            [(); 6 * TRIALS].map(|()| layouts.draw(&habits, random))
        });
        let plans = trial_plans(round);
        // By the expert's role and plan.
        let mut sums = [[Sums::default(); 2]; 4];
        for Theory { roles, .. } in Theory::all() {
            let (opening, own) = (round.opening(roles)?, roles[me]);
            let placements = &placements[holder(roles, Role::Master)];
            let playout = Playout::new(&opening, me, placements);
            let has_a_choice = own.before_round().is_some();
            for _ in 0..TRIALS {
                let draws =
                    RandomDraws::new(*random.choose(placements).unwrap_or(&Card::ALL), random);
                for (plan, sums) in
                    plans.iter().zip(&mut sums[own]).take(1 + usize::from(has_a_choice))
                {
                    let mut game = opening.clone();
                    let rewards = playout.run(&mut game, &habits, plan, &draws)?;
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
        let variance = best.iter().map(|sums| sums.squares / sums.rounds).sum::<f64>() / 16.0;
        Some(Self {
            me,
            own: from_fn(|role| RoleValue::of(&[best[role]], role)),
            others: from_fn(|role| RoleValue::of(&when_not(role), role)),
            spread: variance.sqrt().max(0.5),
        })
    }

    /// The expert's chance to win a game that is between two rounds, or over.
    pub(super) fn win_chance(&self, game: &MarbleMaster) -> f64 {
        let (Turn::Seat(_), Some(roles)) = (game.turn(), game.roles()) else {
            let winner = game.turn().outcome().and_then(|outcome| outcome.winner);
            return f64::from(winner == Some(self.me));
        };
        let marbles = game.marbles().map(f64::from);
        let to_go = f64::from(game.rules().goal()) - marbles.into_iter().fold(0.0, f64::max);
        let later_rounds = (to_go / self.spread / PACE).clamp(0.0, HORIZON);
        let prospect = |seat: Seat, worths: &[RoleValue; 4]| {
            marbles[seat] + worths[roles[seat]].over(later_rounds)
        };
        let skill = self.own.iter().map(|worth| worth.gain).sum::<f64>() / 3.0;
        let own = prospect(self.me, &self.own) + SKILL * skill * later_rounds;
        let scale = LEAD_SCALE * self.spread * (1.0 + later_rounds).sqrt();
        let threat = |&seat: &Seat| approximate_exp((prospect(seat, &self.others) - own) / scale);
        1.0 / (1.0 + SEATS.iter().filter(|&&seat| seat != self.me).map(threat).sum::<f64>())
    }
}

impl RoleValue {
    fn of(trials: &[Sums], role: usize) -> Self {
        let rounds: f64 = trials.iter().map(|sums| sums.rounds).sum();
        let mean = |of: fn(&Sums) -> [f64; 4]| {
            trials.iter().map(|sums| of(sums)[role]).sum::<f64>() / rounds
        };
        Self { gain: mean(|sums| sums.gains), hold: mean(|sums| sums.holds) }
    }

    /// The gain in the next round, and in up to two later ones for as long as the role is held.
    fn over(self, later_rounds: f64) -> f64 {
        let (second, third) = (later_rounds.min(1.0), (later_rounds - 1.0).clamp(0.0, 1.0));
        self.gain * (1.0 + self.hold * (second + self.hold * third))
    }
}

impl Sums {
    fn add(&mut self, roles: [Role; 4], roles_after: [Role; 4], rewards: [i32; 4]) {
        let mean = f64::from(rewards.iter().sum::<i32>()) / 4.0;
        self.rounds += 1.0;
        for ((role, after), reward) in roles.into_iter().zip(roles_after).zip(rewards) {
            self.holds[role] += f64::from(role == after);
            let gain = f64::from(reward) - mean;
            self.gains[role] += gain;
            self.squares += gain * gain;
        }
    }
}

/// The two plans that the trial rounds try. The first places the cards in ascending order and takes
/// the last turn. The second places a decoy, takes the first turn and keeps the Gambler's role.
fn trial_plans(round: &Round) -> [Plan; 2] {
    let ascending = greedy::ascending(&round.known.rules);
    let decoy = [2, 3, 4, 6, 5, 1, 0].map(|rank| ascending[rank]);
    let keeping = Plan {
        ordering: Habit::GoesFirst,
        targeting: Habit::KeepsRole,
        ..Plan::beginning(Action::Place(decoy))
    };
    [Plan::beginning(Action::Place(ascending)), keeping]
}

/// Stands in for `exp`, whose last bits differ from platform to platform.
fn approximate_exp(x: f64) -> f64 {
    let size = x.abs();
    let grown = 1.0 + size * (1.0 + size * (0.5 + size / 6.0));
    if x < 0.0 { 1.0 / grown } else { grown }
}

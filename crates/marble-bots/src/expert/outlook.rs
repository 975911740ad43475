//! The chance to win the game from the end of a round, roles included.

use super::habits::{Habit, Topic, holder};
use super::layouts::rearrange;
use super::playout::{Luck, Plan, Playout};
use super::round::Round;
use super::theory::{Theory, times};
use super::weights::resample;
use marble_core::{Action, Card, Game, MarbleMaster, Random, Role, SEATS, Seat, Turn};

/// Trial rounds for each deal of the roles.
const TRIALS: usize = 16;
/// A race longer than this many rounds is judged as one of this length.
const HORIZON: f64 = 8.0;

/// The share of the expert's gain in a round that it counts on in each later one.
const SKILL: f64 = 0.8;
/// The lead, in standard deviations of the race that is left, that makes the odds `e` to 1.
const LUCK: f64 = 0.7;

/// What a round tends to bring against these opponents, measured on trial rounds.
pub(super) struct Outlook {
    me: Seat,
    /// By role: marbles gained on the table's mean, for the expert and for an opponent.
    own_gain: [f64; 4],
    others_gain: [f64; 4],
    /// The standard deviation of a reward.
    spread: f64,
}

#[derive(Clone, Copy, Default)]
struct Sums {
    rounds: f64,
    /// By role.
    gains: [f64; 4],
    squares: f64,
}

impl Outlook {
    pub(super) fn new(round: &Round, theory: &Theory, random: &mut Random) -> Option<Self> {
        let (me, habits) = (round.me, theory.habits());
        let placements = SEATS.map(|master| {
            let (layouts, mut all) = (theory.layouts(round, master), Vec::new());
            let habits = &habits[master.index()][Topic::Place as usize];
            if master != me {
                rearrange(&mut { Card::ALL }, &[0, 1, 2, 3, 4, 5, 6], &mut |cards| {
                    all.push((cards, times(habits, &layouts.chances(cards)).iter().sum()));
                });
            }
            resample(&all, 4 * TRIALS, random)
        });
        let plans = standing_plans(round);
        // By the expert's role and plan.
        let mut sums = [[Sums::default(); 2]; 4];
        for Theory { roles, .. } in Theory::all() {
            let (opening, own) = (round.opening(roles)?, roles[me.index()]);
            let placements = &placements[holder(roles, Role::Master).index()];
            let playout = Playout::new(&opening, me, placements);
            let has_a_choice = own.before_round().is_some();
            for _ in 0..TRIALS {
                let luck = Luck::new(*random.choose(placements).unwrap_or(&Card::ALL), random);
                for (plan, sums) in
                    plans.iter().zip(&mut sums[own.index()]).take(1 + usize::from(has_a_choice))
                {
                    sums.add(roles, playout.run(&mut opening.clone(), &habits, plan, &luck)?);
                }
            }
        }
        let best = Role::ALL.map(|role| match sums[role.index()] {
            [usual, other]
                if other.rounds > 0.0 && other.gains[role.index()] > usual.gains[role.index()] =>
            {
                other
            }
            [usual, _] => usual,
        });
        let gain = |own: usize, role: usize| best[own].gains[role] / best[own].rounds;
        let when_others =
            |role: usize| (0..4).filter(|&own| own != role).map(|own| gain(own, role)).sum::<f64>();
        let variance = best.iter().map(|sums| sums.squares / sums.rounds).sum::<f64>() / 16.0;
        Some(Self {
            me,
            own_gain: std::array::from_fn(|role| gain(role, role)),
            others_gain: std::array::from_fn(|role| when_others(role) / 3.0),
            spread: variance.sqrt().max(0.5),
        })
    }

    /// For a game between two rounds.
    pub(super) fn win_chance(&self, game: &MarbleMaster) -> f64 {
        let (Turn::Seat(_), Some(roles)) = (game.turn(), game.roles()) else {
            return f64::from(
                game.turn().outcome().is_some_and(|outcome| outcome.winner == Some(self.me)),
            );
        };
        let marbles = game.marbles().map(f64::from);
        let to_go = f64::from(game.rules().goal()) - marbles.into_iter().fold(0.0, f64::max);
        let later_rounds = (to_go / self.spread).clamp(0.0, HORIZON);
        let skill = self.own_gain.iter().sum::<f64>() / 3.0;
        let own = marbles[self.me.index()]
            + self.own_gain[roles[self.me.index()].index()]
            + SKILL * skill * later_rounds;
        let luck = LUCK * self.spread * (1.0 + later_rounds).sqrt();
        let threat = |seat: &Seat| {
            growth(
                (marbles[seat.index()] + self.others_gain[roles[seat.index()].index()] - own)
                    / luck,
            )
        };
        1.0 / (1.0 + SEATS.iter().filter(|&&seat| seat != self.me).map(threat).sum::<f64>())
    }
}

impl Sums {
    fn add(&mut self, roles: [Role; 4], rewards: [i32; 4]) {
        let mean = f64::from(rewards.iter().sum::<i32>()) / 4.0;
        self.rounds += 1.0;
        for (role, reward) in roles.into_iter().zip(rewards) {
            let gain = f64::from(reward) - mean;
            self.gains[role.index()] += gain;
            self.squares += gain * gain;
        }
    }
}

/// Two ways to play the Master and the Gambler: openly and last, or with a decoy and first.
fn standing_plans(round: &Round) -> [Plan; 2] {
    let mut ascending = Card::ALL;
    ascending.sort_by_key(|&card| round.rules.multiplier(card));
    let decoy = [2, 3, 4, 6, 5, 1, 0].map(|rank| ascending[rank]);
    let keeping = Plan {
        ordering: Habit::GoesFirst,
        targeting: Habit::KeepsRole,
        ..Plan::beginning(Action::Place(decoy))
    };
    [Plan::beginning(Action::Place(ascending)), keeping]
}

/// Stands in for `exp`, whose last bits differ from platform to platform.
fn growth(x: f64) -> f64 {
    let size = x.abs();
    let grown = 1.0 + size * (1.0 + size * (0.5 + size / 6.0));
    if x < 0.0 { 1.0 / grown } else { grown }
}

//! Ratings from winners alone: the Plackett-Luce model, on Elo's scale.

mod matrix;

use matrix::{Cholesky, Matrix, diagonal, times_transposed};
use std::collections::BTreeMap;
use std::f64::consts::LN_10;

/// Elo points for each unit of log strength.
const ELO: f64 = 400.0 / LN_10;
const MEAN: f64 = 1_500.0;
/// The prior is a normal one with this standard deviation, in Elo points. It is weak beside even a
/// few games, but keeps a bot with no wins finite.
const PRIOR: f64 = 800.0;
/// Each entry's variance includes one even game, as a few deals can agree exactly by chance.
const LEAST_VARIANCE: f64 = 0.25;
const Z_95: f64 = 1.96;

/// A game that somebody won.
#[derive(Clone, Copy, Debug)]
pub struct RatedGame<'a> {
    /// Games with the same deal are not independent.
    pub deal: u64,
    /// The entries that played it, numbered from 0.
    pub players: &'a [usize],
    /// One of them.
    pub winner: usize,
}

/// Each entry's rating, with how sure it is. An entry's chance to win a game is in proportion to
/// 10 to the power of its rating over 400, and the mean rating is 1,500.
///
/// ```
/// use tabletop_league::{RatedGame, Ratings};
///
/// // Entry 0 wins ten games for each one of entry 1's.
/// let game = |deal| RatedGame { deal, players: &[0, 1], winner: usize::from(deal % 11 == 0) };
/// let ratings = Ratings::fit(2, &(0..11_000).map(game).collect::<Vec<_>>());
/// assert_eq!((ratings.rating(0).round(), ratings.rating(1).round()), (1_700.0, 1_300.0));
/// assert!(ratings.are_distinct(0, 1));
/// ```
#[derive(Clone, Debug)]
pub struct Ratings {
    strengths: Vec<f64>,
    covariance: Matrix,
}

impl Ratings {
    /// Fits all the games at once, so their order does not matter.
    ///
    /// # Panics
    /// If a game names an entry that is not below `entries`.
    pub fn fit(entries: usize, games: &[RatedGame]) -> Self {
        let mut games = games.to_vec();
        games.sort_by_key(|game| (game.deal, game.players, game.winner));
        let (mut wins, mut groups) = (vec![0.0; entries], BTreeMap::<&[usize], f64>::new());
        for game in &games {
            wins[game.winner] += 1.0;
            *groups.entry(game.players).or_default() += 1.0;
        }

        // Newton's method. A long step is cut short, as it could overshoot.
        let mut strengths = vec![0.0; entries];
        let mut steps_left = 100;
        let curvature = loop {
            let (slope, curvature) = derivatives(&strengths, &wins, &groups);
            let step = curvature.solve(slope);
            let length = step.iter().fold(0.0, |longest, part| part.abs().max(longest));
            if length < 1e-9 || steps_left == 0 {
                break curvature;
            }
            for (strength, part) in strengths.iter_mut().zip(step) {
                *strength += part / length.max(1.0);
            }
            steps_left -= 1;
        };

        // The sandwich estimate, for strengths less their mean.
        let less_the_mean = |mut row: Vec<f64>| {
            row.iter_mut().for_each(|value| *value -= 1.0 / entries as f64);
            curvature.solve(row)
        };
        let bread: Matrix = diagonal(entries, 1.0).into_iter().map(less_the_mean).collect();
        let filling = surprise_by_deal(&strengths, &games);
        let covariance = times_transposed(&times_transposed(&bread, &filling), &bread);
        Self { strengths, covariance }
    }

    /// An entry's rating.
    pub fn rating(&self, entry: usize) -> f64 {
        MEAN + ELO * self.strengths[entry]
    }

    /// The low and high ends of its 95% interval.
    pub fn interval(&self, entry: usize) -> (f64, f64) {
        let margin = Z_95 * ELO * self.covariance[entry][entry].max(0.0).sqrt();
        (self.rating(entry) - margin, self.rating(entry) + margin)
    }

    /// Whether the 95% interval of the difference between two ratings leaves out 0.
    pub fn are_distinct(&self, a: usize, b: usize) -> bool {
        let variance = self.covariance[a][a] + self.covariance[b][b] - 2.0 * self.covariance[a][b];
        (self.strengths[a] - self.strengths[b]).abs() > Z_95 * variance.sqrt()
    }
}

fn prior_weight() -> f64 {
    (ELO / PRIOR).powi(2)
}

/// Each of `players` with its chance to win.
fn chances(strengths: &[f64], players: &[usize]) -> impl Iterator<Item = (usize, f64)> + Clone {
    let total: f64 = players.iter().map(|&player| strengths[player].exp()).sum();
    players.iter().map(move |&player| (player, strengths[player].exp() / total))
}

/// The log posterior's slope, and its curvature with the sign turned.
fn derivatives(
    strengths: &[f64],
    wins: &[f64],
    groups: &BTreeMap<&[usize], f64>,
) -> (Vec<f64>, Cholesky) {
    let pull = |(wins, strength): (&f64, &f64)| wins - prior_weight() * strength;
    let mut slope: Vec<_> = wins.iter().zip(strengths).map(pull).collect();
    let mut curvature = diagonal(strengths.len(), prior_weight());
    for (players, games) in groups {
        let chances = chances(strengths, players);
        for (a, chance) in chances.clone() {
            slope[a] -= games * chance;
            curvature[a][a] += games * chance;
            chances.clone().for_each(|(b, other)| curvature[a][b] -= games * chance * other);
        }
    }
    (slope, Cholesky::new(curvature))
}

/// The covariance of wins less expected wins. A deal's games are added up first, which is what
/// allows for their being alike.
fn surprise_by_deal(strengths: &[f64], sorted: &[RatedGame]) -> Matrix {
    let mut covariance = diagonal(strengths.len(), prior_weight() + LEAST_VARIANCE);
    for deal in sorted.chunk_by(|a, b| a.deal == b.deal) {
        let mut surprises = BTreeMap::<usize, f64>::new();
        for game in deal {
            for (player, chance) in chances(strengths, game.players) {
                *surprises.entry(player).or_default() += f64::from(player == game.winner) - chance;
            }
        }
        for (&a, surprise) in &surprises {
            surprises.iter().for_each(|(&b, other)| covariance[a][b] += surprise * other);
        }
    }
    covariance
}

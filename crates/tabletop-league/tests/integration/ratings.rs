//! The fit agrees with another implementation, and its intervals mean what they say.

use serde::Deserialize;
use tabletop::Random;
use tabletop_league::{RatedGame, Ratings};

const ELO: f64 = 400.0 / std::f64::consts::LN_10;

/// Each game is a deal, its players, and its winner.
fn fit(entries: usize, games: &[(u64, Vec<usize>, usize)]) -> Ratings {
    let games = games.iter().map(|(deal, players, winner)| RatedGame {
        deal: *deal,
        players,
        winner: *winner,
    });
    Ratings::fit(entries, &games.collect::<Vec<_>>())
}

#[test]
fn the_fit_is_that_of_choix_but_for_the_weak_prior() {
    #[derive(Deserialize)]
    struct Case {
        games: Vec<(usize, Vec<usize>)>,
        strengths: Vec<f64>,
    }
    let cases: Vec<Case> = serde_json::from_str(include_str!("../data/choix.json")).unwrap();
    assert_eq!(cases.len(), 3);
    for Case { games, strengths } in cases {
        let games = (0..)
            .zip(games)
            .map(|(deal, (winner, losers))| (deal, [vec![winner], losers].concat(), winner));
        let mut games: Vec<_> = games.collect();
        let ratings = fit(strengths.len(), &games);
        games.reverse();
        for (entry, strength) in strengths.iter().enumerate() {
            assert!(
                (ratings.rating(entry) - 1_500.0 - ELO * strength).abs() < 0.5,
                "entry {entry}"
            );
            assert_eq!(fit(strengths.len(), &games).interval(entry), ratings.interval(entry));
        }
    }
}

#[test]
fn an_entry_with_no_wins_or_no_games_is_finite_and_unsure() {
    let games: Vec<_> = (0..1_000).map(|deal| (deal, vec![0, 1, 2], deal as usize % 2)).collect();
    let ratings = fit(4, &games);
    assert!((0.0..1_000.0).contains(&ratings.rating(2)), "{}", ratings.rating(2));
    assert!(
        ratings.are_distinct(1, 2) && !ratings.are_distinct(0, 1) && !ratings.are_distinct(0, 3)
    );
    assert!(((0..4).map(|entry| ratings.rating(entry)).sum::<f64>() - 6_000.0).abs() < 1e-6);
}

/// The share of intervals that hold the truth, when a deal's first winner wins its other three
/// games too with a chance of `alike` in 100. With `by_deal` off, the fit is not told the deals.
fn coverage(alike: u32, by_deal: bool) -> f64 {
    let (weights, mut random) = ([1, 2, 2, 3, 4, 6, 8, 12], Random::new(1));
    let mean = weights.iter().map(|&weight| f64::from(weight).ln()).sum::<f64>() / 8.0;
    let mut covered = 0;
    for _ in 0..300 {
        let mut games = Vec::new();
        for deal in 0..400 {
            let mut entries: [usize; 8] = std::array::from_fn(|entry| entry);
            random.shuffle(&mut entries);
            let tickets: Vec<_> = entries[..4]
                .iter()
                .flat_map(|&entry| vec![entry; weights[entry] as usize])
                .collect();
            let first = *random.choose(&tickets).unwrap();
            for game in 0..4 {
                let winner = if random.below(100) < alike {
                    first
                } else {
                    *random.choose(&tickets).unwrap()
                };
                games.push((
                    if by_deal { deal } else { 4 * deal + game },
                    entries[..4].to_vec(),
                    winner,
                ));
            }
        }
        let ratings = fit(8, &games);
        for (entry, &weight) in weights.iter().enumerate() {
            let (low, high) = ratings.interval(entry);
            covered +=
                u32::from((low..high).contains(&(1_500.0 + ELO * (f64::from(weight).ln() - mean))));
        }
    }
    f64::from(covered) / 2_400.0
}

#[test]
fn intervals_hold_the_truth_95_times_in_100_however_alike_a_deals_games_are() {
    for alike in [0, 60, 100] {
        let coverage = coverage(alike, true);
        println!("{alike}: {coverage:.3}");
        assert!((0.93..0.97).contains(&coverage), "{alike}: {coverage}");
    }
    let unclustered = coverage(100, false);
    println!("unclustered: {unclustered:.3}");
    assert!(unclustered < 0.75);
}

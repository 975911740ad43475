//! Roles, deals, dice and tie-breaks are even. Each test is a seeded chi-squared test.

use marble_core::MarbleMaster;
use std::collections::BTreeMap;
use tabletop::{Game, Random, Table};
use tabletop_checks::{History, deck_of, sample_war};
use wgg_core::{Chance, Powers, Rules, Turn, WarOfGods};

/// Draws 60 times for each of `kinds` outcomes. Chance exceeds the bound less than once in 1,000.
#[track_caller]
fn assert_even<T: Ord>(kinds: usize, mut draw: impl FnMut(u64) -> T) {
    let (draws, mut counts) = (60 * kinds.max(500), BTreeMap::new());
    (0..draws).for_each(|n| *counts.entry(draw(n as u64)).or_insert(0.0) += 1.0);
    let (expected, freedom) = (draws as f64 / kinds as f64, kinds as f64 - 1.0);
    let chi_squared: f64 =
        counts.values().map(|count: &f64| (count - expected).powi(2) / expected).sum();
    assert_eq!(counts.len(), kinds);
    assert!(
        chi_squared < freedom + 5.0 * (2.0 * freedom).sqrt() + 3.0,
        "{chi_squared} for {kinds} kinds"
    );
}

fn deal(game: &WarOfGods, game_number: u64) -> [[u16; 3]; 2] {
    let mut table = Table::numbered(game.clone(), 1, game_number);
    table.roll().unwrap();
    table.game().dealt().unwrap()
}

#[test]
fn roles() {
    assert_even(24, |game_number| {
        let mut table = Table::numbered(MarbleMaster::default(), 1, game_number);
        table.roll().unwrap();
        table.game().roles().unwrap().map(|role| role.index())
    });
}

#[test]
fn dice() {
    let History { steps, .. } = History::random(sample_war(), 1);
    let (table, _) = steps.iter().skip(1).find(|(table, _)| table.turn() == Turn::Chance).unwrap();
    let random = &mut Random::new(1);
    assert_even(36, |_| match table.game().draw(random) {
        Some(Chance::Dice(dice)) => dice,
        other => panic!("{other:?}"),
    });
}

#[test]
fn deals() {
    let game = WarOfGods::new(deck_of(&[Powers([1; 4]); 7]), Rules::default()).unwrap();
    assert_even(5040, |game_number| deal(&game, game_number));
}

/// So few deals of this deck are playable that nearly all come from the fallback for worn
/// decks. Cards 0 and 1 can fight on three pillars, which must not make their deals more likely
/// than those of 2 and 3.
#[test]
fn deals_from_a_nearly_exhausted_deck() {
    let mut powers = vec![Powers::default(); 500];
    powers[..4]
        .copy_from_slice(&[[1, 1, 1, 0], [1, 1, 1, 0], [0, 0, 0, 1], [0, 0, 0, 1]].map(Powers));
    let game = WarOfGods::new(deck_of(&powers), Rules::default()).unwrap();
    assert_even(2 * 2 * 9, |game_number| {
        let cards = deal(&game, game_number);
        let place = |card| cards.as_flattened().iter().position(|&dealt| dealt == card);
        let war = |pair: u16| {
            Some((pair, place(2 * pair)?, place(2 * pair + 1)?)).filter(|(_, a, b)| a / 3 != b / 3)
        };
        war(0).or(war(1)).unwrap()
    });
}

#[test]
fn ties() {
    let random = &mut Random::new(1);
    assert_even(4, |_| random.best(0..9, |n| n % 2).unwrap());
}

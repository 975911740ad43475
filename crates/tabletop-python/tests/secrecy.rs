//! An observation and its mask depend only on what the seat may know, and the actions are the moves.

use marble_core::MarbleMaster;
use std::collections::BTreeSet;
use tabletop::{Random, Seat, Turn};
use tabletop_checks::arbitrary::{Arbitrary, check, tables};
use tabletop_python::{Observer, PythonGame, Referee};
use wgg_core::WarOfGods;

fn observe<G: PythonGame>(
    table: &mut Referee<G>,
    seat: Seat,
    chosen: &[i64],
) -> (Vec<f32>, Vec<i8>) {
    let (mut numbers, mut mask) = (vec![9.0; G::Observer::SIZE], vec![9; G::Observer::ACTIONS]);
    table.observe(seat, chosen, &mut numbers, &mut mask).unwrap();
    (numbers, mask)
}

fn allowed(mask: &[i8]) -> Vec<i64> {
    (0..).zip(mask).filter(|&(_, &flag)| flag == 1).map(|(action, _)| action).collect()
}

/// Plays by random actions. `visit` gets the table before each, and those already taken towards the move.
fn play<G: PythonGame>(game: G, seed: u64, mut visit: impl FnMut(&mut Referee<G>, &[i64])) {
    let (mut table, mut random, mut chosen) =
        (Referee::new(game, seed, 1), Random::new(seed), Vec::new());
    while table.game().rounds() < 5 {
        visit(&mut table, &chosen);
        let Turn::Seat(seat) = table.game().turn() else { return };
        chosen.push(*random.choose(&allowed(&observe(&mut table, seat, &chosen).1)).unwrap());
        if let Some(action) = table.move_for(&chosen).unwrap() {
            table.act(action).unwrap();
            chosen.clear();
        }
    }
}

/// Gives how many of the games that a seat could not tell apart had other secrets.
fn games_that_look_alike_give_the_same_observation<G: PythonGame + Arbitrary>() -> u32 {
    let differing = std::cell::Cell::new(0);
    check(24, tables::<G>(), |(game, seed)| {
        play(game, seed, |table, chosen| {
            for seat in Seat::all(G::SEATS) {
                let mut other = table.resample(seat, seed ^ 1).unwrap();
                assert!(other.log().seen_by(seat).eq(table.log().seen_by(seat)));
                assert_eq!(other.game().view(seat), table.game().view(seat));
                differing.set(differing.get() + u32::from(other.game() != table.game()));

                let chosen = if table.game().turn() == Turn::Seat(seat) { chosen } else { &[] };
                let seen = observe(table, seat, chosen);
                assert_eq!(observe(&mut other, seat, chosen), seen);
                assert!(seen.0.iter().all(|number| (-1.0..=2.0).contains(number)));
            }
        });
    });
    differing.get()
}

#[test]
fn an_observation_holds_no_secret() {
    assert!(games_that_look_alike_give_the_same_observation::<MarbleMaster>() > 1_000);
    // Nothing is hidden here but the dice to come, which the other game's seed changes.
    assert_eq!(games_that_look_alike_give_the_same_observation::<WarOfGods>(), 0);
}

/// Every move that the masks lead to, after `chosen`.
fn reachable<G: PythonGame>(table: &mut Referee<G>, seat: Seat, chosen: &[i64]) -> Vec<String> {
    if let Some(action) = table.move_for(chosen).unwrap() {
        return vec![format!("{action:?}")];
    }
    let next = allowed(&observe(table, seat, chosen).1);
    next.into_iter()
        .flat_map(|action| reachable(table, seat, &[chosen, &[action]].concat()))
        .collect()
}

fn the_masks_lead_to_each_legal_move_once<G: PythonGame + Arbitrary>() {
    check(3, tables::<G>(), |(game, seed)| {
        play(game, seed, |table, chosen| {
            let (Turn::Seat(seat), []) = (table.game().turn(), chosen) else { return };
            let (moves, view) = (reachable(table, seat, &[]), table.game().view(seat));
            let legal: BTreeSet<_> = G::legal(&view).map(|action| format!("{action:?}")).collect();
            assert_eq!((moves.len(), BTreeSet::from_iter(moves)), (legal.len(), legal));
        });
    });
}

#[test]
fn the_actions_are_the_legal_moves() {
    the_masks_lead_to_each_legal_move_once::<MarbleMaster>();
    the_masks_lead_to_each_legal_move_once::<WarOfGods>();
}

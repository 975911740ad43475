//! Training learns, and repeats exactly.

use marble_bots::policy::{Player, Policy};
use marble_core::{Decider, Game, MarbleMaster, Move, Random, Table, Turn, decide_with};
use tabletop_lab::{Example, Position, Training, imitate};

fn untrained() -> Policy {
    let (mut policy, mut random) = (Policy::default(), Random::new(1));
    policy.networks.iter_mut().for_each(|network| network.randomise(&mut random));
    policy
}

fn trained(steps: u32, threads: usize) -> Policy {
    let training =
        Training { seed: 1, steps, rate: [0.005; 2], temperature: [0.01; 2], opponent: None };
    let (mut policy, pool) =
        (untrained(), rayon::ThreadPoolBuilder::new().num_threads(threads).build());
    pool.unwrap().install(|| training.run(&mut policy, |_| ()));
    policy
}

#[test]
fn the_number_of_threads_changes_no_weight() {
    assert!(trained(2, 1) == trained(2, 3) && trained(2, 1) != untrained());
}

#[test]
fn a_little_self_play_beats_random_play() {
    let (policy, random) = (trained(30, 2), Policy::default());
    let wins = |&seed: &u64| {
        let mut seats = [&policy, &random, &random, &random].map(Player::new);
        let outcome = Table::new(MarbleMaster::default(), seed).play(&mut seats).unwrap();
        outcome.winner.is_some_and(|winner| winner.index() == 0)
    };
    let won = (0..400).filter(wins).count();
    assert!(won > 160, "{won} of 400");
}

#[test]
fn imitation_learns_a_players_habits() {
    let (mut last_move, mut examples) =
        (decide_with::<MarbleMaster>(|view, _| MarbleMaster::legal(view).last()), Vec::new());
    let random = &mut Random::new(1);
    while examples.len() < 2_000 {
        let mut position = Position::new(MarbleMaster::default());
        position.apply(Move::Chance(position.game.draw(random).unwrap()));
        while let (Turn::Seat(seat), ..3) = (position.game.turn(), position.game.rounds()) {
            let view = position.game.view(seat);
            let action = last_move.decide(&view, random).unwrap();
            examples.push(Example { view, memory: position.memories[seat], action });
            position.apply(Move::Seat(seat, action));
        }
    }
    let model = imitate(&untrained(), &examples, random);
    let predicted = examples.iter().filter(|example| example.chance(&model).unwrap() > 0.8).count();
    assert!(predicted > examples.len() * 95 / 100, "{predicted} of {}", examples.len());
}

#[test]
fn stored_weights_read_back_as_they_were() {
    let bytes = Policy::learned().to_bytes();
    assert!(Policy::from_bytes(&bytes).as_ref() == Some(Policy::learned()));
    assert!(Policy::from_bytes(&bytes[2..]).is_none());
}

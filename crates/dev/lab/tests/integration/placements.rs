//! The chances of placements, which training relies on.

use marble_bots::policy::Placements;
use marble_core::{Action, Game, MarbleMaster, Role, SEATS};
use marble_core::{Card, Random, Rules};
use std::array::from_fn;

fn uneven() -> Placements {
    let mut random = Random::new(1);
    Placements::new(from_fn(|_| from_fn(|_| 1.0 + random.below(9) as f32)))
}

fn all() -> Vec<[Card; 7]> {
    let game = MarbleMaster::after_rounds(Rules::default(), 0, [20; 4], Role::ALL).unwrap();
    let cards = |action| if let Action::Place(cards) = action { Some(cards) } else { None };
    MarbleMaster::legal(&game.view(SEATS[2])).filter_map(cards).collect()
}

#[test]
fn chances_sum_to_one_and_agree_with_draws_and_with_what_is_given() {
    let (placements, mut random) = (uneven(), Random::new(2));
    let total = |wanted: fn(&[Card; 7]) -> bool| -> f32 {
        all().into_iter().filter(wanted).map(|cards| placements.chance(cards)).sum()
    };
    assert!((total(|_| true) - 1.0).abs() < 1e-4);

    let seven_in_two = |cards: &[Card; 7]| cards[2] == Card::ALL[6];
    let seen = from_fn(|slot| (slot == 2).then_some(7));
    let (given, chance) = placements.given(&Rules::default(), seen);
    assert!((chance - total(seven_in_two)).abs() < 1e-4);
    assert!((0..100).all(|_| seven_in_two(&given.draw(&mut random))));

    let drawn = (0..20_000).filter(|_| seven_in_two(&placements.draw(&mut random))).count();
    assert!((drawn as f32 / 20_000.0 - chance).abs() < 0.01);
}

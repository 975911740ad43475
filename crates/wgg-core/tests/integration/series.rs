//! Who wins a round, and the game that follows another.

use wgg_core::*;

#[test]
fn the_higher_die_takes_the_points() {
    let mut table = Table::new(WarOfGods::default(), 1);
    for _ in ["deal", "pillar", "send", "send"] {
        table.step(&mut [RandomBot; 2]).unwrap();
    }
    for dice in Die::ALL.into_iter().flat_map(|first| Die::ALL.map(|second| [first, second])) {
        let higher = SEATS.into_iter().find(|&seat| dice[seat] > dice[opponent(seat)]);
        assert_eq!(round_winner(dice), higher);
        let step =
            Step::apply(&mut table.game().clone(), Move::Chance(Chance::Dice(dice))).unwrap();
        let taker = step.seen_by(PLAYER).find_map(|event| match *event {
            Event::Transferred { to, .. } => Some(to),
            _ => None,
        });
        assert_eq!(taker, higher);
    }
}

#[test]
fn each_game_begins_with_the_last_ones_deck_until_it_is_exhausted() {
    let rules = Rules::builder().ties(Ties::Reroll).build().unwrap();
    let cards =
        ["A", "B", "C", "D", "E", "F"].map(|name| Card::new(name, "", [20, 0, 0, 0]).unwrap());
    let mut next = WarOfGods::new(Deck::new(cards.into()).unwrap(), rules);
    // Each game brings one card to 0, so the fifth leaves just one with any power.
    for number in 1..=5 {
        let mut table = Table::numbered(next.unwrap(), 1, number);
        assert_eq!((table.game().rules(), table.game().dealt()), (&rules, None));
        table.play(&mut [RandomBot; 2]).unwrap();
        next = table.game().next_game();
        assert!(next.iter().all(|game| *game.starting_deck() == table.game().deck()));
    }
    assert_eq!(next, Err(Unplayable::Exhausted));
}

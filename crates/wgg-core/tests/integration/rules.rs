//! The rules, one fact at a time.

use serde_json::json;
use wgg_core::*;

fn deck(powers: &[[u32; 4]]) -> Deck {
    Deck::new(
        powers
            .iter()
            .enumerate()
            .map(|(at, &powers)| Card::new(&at.to_string(), "", powers).unwrap())
            .collect(),
    )
    .unwrap()
}

/// Makes the moves, given as a record's lines, and returns their events.
fn play(game: &mut WarOfGods, moves: &str) -> Result<Vec<Event>, Illegal> {
    let mut events = Vec::new();
    for line in moves.split_whitespace() {
        let played = match game.turn() {
            Turn::Seat(seat) => Move::Seat(seat, serde_json::from_str(line).unwrap()),
            _ => Move::Chance(serde_json::from_str(line).unwrap()),
        };
        game.apply(played, &mut |_, event| events.push(event))?;
    }
    Ok(events)
}

/// Fire is closed, and the Player's second card has no Earth.
fn dealt(rules: RulesBuilder) -> WarOfGods {
    let cards =
        deck(&[[35, 9, 9, 9], [0, 9, 9, 9], [9; 4], [25, 9, 9, 0], [9, 9, 9, 0], [9, 9, 9, 0]]);
    let mut game = WarOfGods::new(cards, rules.build().unwrap()).unwrap();
    play(&mut game, r#"{"deal":[[0,1,2],[3,4,5]]}"#).unwrap();
    game
}

const EARTH_WAR: &str = r#"{"pillar":"earth"} {"send":0} {"send":0}"#;

#[test]
fn ten_points_move_for_each_pip_and_the_host_alternates() {
    let mut game = dealt(Rules::builder());
    let events = play(&mut game, &format!(r#"{EARTH_WAR} {{"dice":[1,4]}}"#)).unwrap();
    assert_eq!(
        events[4..],
        [
            Event::Transferred { to: DEALER, points: 30, powers: [5, 55] },
            Event::RoundBegan { round: 2, host: DEALER }
        ]
    );
    play(&mut game, r#"{"pillar":"air"}"#).unwrap();
    assert_eq!(game.turn(), Turn::Seat(DEALER));
}

#[test]
fn a_card_gives_no_more_than_it_has_and_its_fall_ends_the_game() {
    let mut game = dealt(Rules::builder());
    let events = play(&mut game, &format!(r#"{EARTH_WAR} {{"dice":[6,1]}}"#)).unwrap();
    assert_eq!(
        events[4..],
        [
            Event::Transferred { to: PLAYER, points: 25, powers: [60, 0] },
            Event::Ended { winner: Some(PLAYER) }
        ]
    );
    assert_eq!((game.rounds(), game.deck().cards()[3].powers()), (1, Powers([0, 9, 9, 0])));
}

#[test]
fn closed_pillars_and_cards_at_zero_are_refused() {
    let mut game = dealt(Rules::builder());
    assert_eq!(play(&mut game, r#"{"pillar":"fire"}"#), Err(Illegal::ClosedPillar(Element::Fire)));
    assert_eq!(
        play(&mut game, r#"{"pillar":"earth"} {"send":1}"#),
        Err(Illegal::NoPower(Element::Earth))
    );
}

#[test]
fn equal_dice_end_the_round_or_are_rolled_again() {
    for (ties, rounds, turn) in
        [(Ties::Draw, 1, Turn::Seat(DEALER)), (Ties::Reroll, 0, Turn::Chance)]
    {
        let mut game = dealt(Rules::builder().ties(ties));
        play(&mut game, &format!(r#"{EARTH_WAR} {{"dice":[3,3]}}"#)).unwrap();
        assert_eq!(
            (game.rounds(), game.turn(), &game.deck()),
            (rounds, turn, game.starting_deck())
        );
    }
}

#[test]
fn after_the_last_round_it_is_a_draw_and_the_powers_stand() {
    let mut game = dealt(Rules::builder().max_rounds(1));
    play(&mut game, &format!(r#"{EARTH_WAR} {{"dice":[2,1]}}"#)).unwrap();
    assert_eq!(
        (game.turn(), game.deck().cards()[0].powers().0[0]),
        (Turn::Over(Outcome { winner: None }), 45)
    );
}

#[test]
fn a_deal_needs_six_different_cards_and_an_open_pillar() {
    let mut game =
        WarOfGods::new(deck(&[[1; 4], [1; 4], [0; 4], [0; 4], [0; 4], [0; 4]]), Rules::default())
            .unwrap();
    assert_eq!(play(&mut game, r#"{"deal":[[0,1,2],[3,4,5]]}"#), Err(Illegal::NoOpenPillar));
    assert_eq!(play(&mut game, r#"{"deal":[[0,2,2],[1,4,5]]}"#), Err(Illegal::DealtTwice(2)));
    assert_eq!(play(&mut game, r#"{"deal":[[0,2,3],[1,4,6]]}"#), Err(Illegal::NoSuchCard(6)));
    assert_eq!(play(&mut game, r#"{"dice":[1,2]}"#), Err(Illegal::NotDealt));
}

#[test]
fn decks_know_when_they_are_small_worn_or_exhausted() {
    assert_eq!(deck(&[[1; 4]; 5]).playable(), Err(Unplayable::TooSmall(5)));
    let exhausted = deck(&[[9, 9, 0, 0], [0, 0, 9, 9], [0; 4], [0; 4], [0; 4], [0; 4]]);
    assert_eq!(exhausted.playable(), Err(Unplayable::Exhausted));
    assert!(deck(&[[0; 4], [0; 4], [1; 4], [1; 4], [1; 4], [1; 4]]).is_worn());
    assert!(!deck(&[[0; 4], [0, 0, 0, 1], [1; 4], [1; 4], [1; 4], [1; 4]]).is_worn());
}

#[test]
fn six_cards_are_exhausted_by_twenty_won_games() {
    let (mut cards, mut games) = (deck(&[[25; 4]; 6]), 0);
    while let Ok(game) = WarOfGods::new(cards, Rules::default()) {
        games += 1;
        let mut table = Table::numbered(game, 1, games);
        table.play(&mut [RandomBot; 2]).unwrap();
        cards = table.game().deck();
    }
    assert_eq!(games, 20);
}

#[test]
fn the_starter_deck_keeps_the_custom() {
    let starter = Deck::starter();
    assert_eq!((starter.cards().len(), Deck::problems(starter.cards())), (24, vec![]));
    assert!(
        starter
            .cards()
            .iter()
            .all(|card| card.powers().total() == 100 && !card.powers().0.contains(&0))
    );
    assert_eq!(starter.cards()[0], Card::new("Zeus", "God of the Sky", [30, 15, 40, 15]).unwrap());
}

#[test]
fn decks_are_checked_however_they_arrive() {
    let card = |name: &str, earth: u32| json!({"name": name, "earth": earth, "water": 1, "air": 1, "fire": 1});
    for (cards, why) in [
        (json!([card("Hélios", 1), card("HE\u{301}LIOS", 1)]), "two cards are named"),
        (json!([card("a", 1_000_000_000), card("b", 1)]), "limit of 1,000,000,000"),
        (json!([card("\u{1b}[2J", 1)]), "control character"),
        (json!([card(&"x".repeat(65), 1)]), "limit of 64"),
        (json!([card(" ", 1)]), "name is empty"),
    ] {
        assert!(
            serde_json::from_value::<Deck>(cards).unwrap_err().to_string().contains(why),
            "{why}"
        );
    }
}

#[test]
fn views_and_events_have_the_protocols_keys() {
    let mut game = dealt(Rules::builder());
    let events = play(
        &mut game,
        &format!(r#"{EARTH_WAR} {{"dice":[2,1]}} {{"pillar":"air"}} {{"send":2}}"#),
    )
    .unwrap();
    let view = serde_json::to_value(game.view(PLAYER)).unwrap();
    let keys = ["seat", "round", "host", "pillar", "sent"].map(|key| view[key].clone());
    assert_eq!(
        json!([keys, view["hands"][0][0]]),
        json!([[0, 2, 1, "air", [null, 2]], [45, 9, 9, 9]])
    );
    assert_eq!(
        serde_json::to_value(&events[3..]).unwrap(),
        json!([
            {"rolled": {"dice": [2, 1]}},
            {"transferred": {"to": 0, "points": 10, "powers": [45, 15]}},
            {"round_began": {"round": 2, "host": 1}},
            {"pillar_chosen": {"seat": 1, "pillar": "air"}},
            {"sent": {"seat": 1, "card": 2, "power": 9}},
        ])
    );
}

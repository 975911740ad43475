//! The rules, one fact at a time.

use marble_core::Role::{Gambler, Master, Ordinary, Seer};
use marble_core::*;
use serde_json::json;

/// Makes the moves, given as a record's lines, and returns their events.
fn play(game: &mut MarbleMaster, moves: &str) -> Vec<(Audience, Event)> {
    let step = |line: &str| {
        let Turn::Seat(seat) = game.turn() else { panic!("no seat is due for {line}") };
        Step::apply(game, Move::Seat(seat, serde_json::from_str(line).unwrap())).unwrap().events
    };
    moves.split_whitespace().flat_map(step).collect()
}

/// Seats 0 to 3 are Ordinary, Seer, Master and Gambler.
fn with_marbles(marbles: [u32; 4]) -> MarbleMaster {
    MarbleMaster::after_rounds(Rules::default(), 1, marbles, Role::ALL).unwrap()
}

fn slot_of_each_card(game: &MarbleMaster) -> [usize; 7] {
    Card::ALL.map(|card| game.cards().unwrap().iter().position(|&lying| lying == card).unwrap())
}

const IN_ORDER: &str = r#"{"place":[0,1,2,3,4,5,6]} {"order":[0,1,2,3]}"#;

/// Seat 0 picks 6 x 7, seat 1 picks 5 x 5, seat 2 picks 0 x -1 and seat 3 picks 1 x -2.
fn round(targets: &str) -> String {
    format!(
        r#"{IN_ORDER} {{"pick":6}} {{"swap":[0,1]}} {{"pick":5}} {{"pick":0}} {{"target":{targets}}} {{"pick":1}}"#
    )
}

#[test]
fn a_placement_gives_the_card_for_each_slot() {
    let mut game = with_marbles([20; 4]);
    play(&mut game, r#"{"place":[1,3,2,0,4,6,5]}"#);
    assert_eq!(slot_of_each_card(&game), [3, 0, 2, 1, 4, 6, 5]);
}

#[test]
fn an_order_gives_the_seat_for_each_turn() {
    let mut game = with_marbles([20; 4]);
    play(&mut game, r#"{"place":[0,1,2,3,4,5,6]} {"order":[1,3,2,0]}"#);
    play(&mut game, r#"{"swap":[0,1]} {"pick":0} {"target":[0,1]} {"pick":1} {"pick":2}"#);
    let view = game.spectator_view();
    assert_eq!(
        SEATS.map(|seat| view.turns().iter().position(|&turn| turn == seat).unwrap()),
        [3, 0, 2, 1]
    );
}

#[test]
fn a_swap_moves_two_cards_and_the_master_is_not_told() {
    let mut game = with_marbles([20; 4]);
    play(&mut game, r#"{"place":[0,1,2,3,4,5,6]} {"order":[1,0,2,3]} {"swap":[3,1]}"#);
    assert_eq!(slot_of_each_card(&game), [0, 3, 2, 1, 4, 5, 6]);
    assert_eq!(
        game.view(SEATS[1]).multipliers(),
        [None, Some(1), None, Some(-1), None, None, None]
    );
    assert_eq!(game.view(SEATS[2]).multipliers(), [-2, -1, 0, 1, 3, 5, 7].map(Some));
}

#[test]
fn exactly_the_targets_exchange_role_and_card() {
    let mut game = with_marbles([20; 4]);
    let events = play(&mut game, &round("[2,0]"));
    assert!(
        events
            .contains(&(Audience::All, Event::Exchanged { seats: Pair::new(SEATS[0], SEATS[2]) }))
    );
    assert_eq!(game.roles(), Some([Master, Seer, Ordinary, Gambler]));
    assert_eq!(game.marbles(), [20, 45, 62, 18]);
}

#[test]
fn each_role_acts_at_its_own_times() {
    assert_eq!(
        Role::ALL.map(Role::before_round),
        [None, None, Some(Decision::Place), Some(Decision::Order)]
    );
    assert_eq!(
        Role::ALL.map(Role::before_pick),
        [None, Some(Decision::Swap), None, Some(Decision::Target)]
    );
}

#[test]
fn marbles_stop_at_zero() {
    let mut game = with_marbles([20, 20, 20, 1]);
    play(&mut game, &round("[0,1]"));
    assert_eq!(game.marbles(), [45, 62, 20, 0]);
}

#[test]
fn only_a_sole_leader_at_the_goal_wins() {
    for (before, winner) in [
        ([75, 0, 0, 0], Some(0)),
        ([74, 0, 0, 0], None),
        ([76, 62, 0, 0], Some(1)),
        ([79, 62, 0, 0], None),
    ] {
        let mut game = with_marbles(before);
        play(&mut game, &round("[0,1]"));
        assert_eq!(
            game.turn().outcome(),
            winner.map(|seat| Outcome { winner: Some(SEATS[seat]) }),
            "{before:?}"
        );
    }
}

#[test]
fn the_last_round_allowed_ends_in_a_draw() {
    let rules = Rules::builder().max_rounds(1).build().unwrap();
    let mut game = MarbleMaster::after_rounds(rules, 0, [20; 4], Role::ALL).unwrap();
    play(&mut game, &round("[0,1]"));
    assert_eq!(game.turn(), Turn::Over(Outcome { winner: None }));
}

#[test]
fn settings_are_checked_however_they_arrive() {
    for bad in [
        json!({"goal": 0}),
        json!({"goal": 1_000_001}),
        json!({"start": 100}),
        json!({"max_rounds": 0}),
        json!({"max_rounds": 100_001}),
        json!({"multipliers": [0, 0, 0, 0, 0, 0, -1]}),
        json!({"multipliers": [0, 0, 0, 0, 0, 0, 1001]}),
        json!({"gaol": 50}),
    ] {
        assert!(serde_json::from_value::<Rules>(bad.clone()).is_err(), "{bad}");
    }
    let extreme = json!({"multipliers": [-1000, 0, 0, 0, 0, 0, 1000], "start": 999_999, "goal": 1_000_000, "max_rounds": 100_000});
    assert_eq!(
        serde_json::to_value(serde_json::from_value::<Rules>(extreme.clone()).unwrap()).unwrap(),
        extreme
    );
}

#[test]
fn legal_moves_come_in_their_pinned_order() {
    let listed = |game: &MarbleMaster, seat: usize| -> Vec<_> {
        MarbleMaster::legal(&game.view(SEATS[seat]))
            .map(|action| serde_json::to_string(&action).unwrap())
            .collect()
    };
    let mut game = with_marbles([20; 4]);
    let placements = listed(&game, 2);
    assert!(placements.len() == 5040 && placements.is_sorted_by(|a, b| a < b));
    play(&mut game, &format!(r#"{IN_ORDER} {{"pick":1}}"#));
    assert_eq!(
        listed(&game, 1)[..4],
        [r#"{"swap":[0,2]}"#, r#"{"swap":[0,3]}"#, r#"{"swap":[2,3]}"#, r#"{"swap":[0,4]}"#]
    );
}

#[test]
fn views_and_events_have_the_protocols_keys() {
    let mut game = with_marbles([20, 38, 22, 18]);
    let events = play(
        &mut game,
        r#"{"place":[1,0,2,3,4,5,6]} {"order":[3,1,0,2]} {"target":[2,0]} {"pick":1}"#,
    );
    let view = serde_json::to_value(game.view(SEATS[1])).unwrap();
    let expected = json!({"seat": 1, "round": 2, "role": "seer", "marbles": [20, 38, 22, 18], "order": [3, 1], "targets": null});
    expected
        .as_object()
        .unwrap()
        .iter()
        .for_each(|(key, value)| assert_eq!(&view[key], value, "{key}"));
    assert_eq!(view["slots"][0], json!({"multiplier": null, "picked_by": null}));
    assert_eq!(view["slots"][1], json!({"multiplier": -2, "picked_by": 3}));
    assert_eq!(
        serde_json::to_value(events).unwrap(),
        json!([
            [{"only": 2}, {"placed": {"seat": 2, "multipliers": [-1, -2, 0, 1, 3, 5, 7]}}],
            [{"only": 3}, {"ordered": {"seat": 3, "order": [3, 1, 0, 2]}}],
            ["all", {"turn_began": {"seat": 3}}],
            [{"only": 3}, {"targeted": {"seat": 3, "seats": [0, 2]}}],
            ["all", {"picked": {"seat": 3, "slot": 1, "multiplier": -2}}],
            ["all", {"turn_began": {"seat": 1}}],
        ])
    );
}

#[test]
fn a_guess_varies_every_secret() {
    let mut game = with_marbles([20; 4]);
    play(&mut game, r#"{"place":[0,1,2,3,4,5,6]} {"order":[3,0,1,2]} {"target":[0,1]} {"pick":6}"#);
    let (view, random) = (game.view(SEATS[0]), &mut Random::new(1));
    let guesses: Vec<_> =
        (0..600).map(|_| MarbleMaster::consistent_with(&view, random).unwrap()).collect();
    let kinds = |secret: &dyn Fn(&MarbleMaster) -> String| {
        guesses.iter().map(secret).collect::<std::collections::BTreeSet<_>>().len()
    };
    assert!(guesses.iter().all(|guess| guess.view(SEATS[0]) == view));
    assert_eq!(kinds(&|guess| format!("{:?}", guess.roles())), 6);
    assert_eq!(kinds(&|guess| format!("{:?}", guess.cards().unwrap()[0])), 6);
    assert_eq!(
        kinds(&|guess| format!(
            "{:?}",
            SEATS
                .map(|seat| guess.view(seat).order().to_vec())
                .iter()
                .find(|order| order.len() == 4)
        )),
        2
    );
    assert_eq!(kinds(&|guess| format!("{:?}", guess.view(SEATS[3]).targets())), 1 + 6);
    assert_eq!(
        kinds(&|guess| format!("{:?}", guess.view(SEATS[3]).swapped().map(|swap| swap.slots))),
        1 + 21
    );
}

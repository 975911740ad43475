//! What a front end uses to seat people beside bots: moves, hints and resuming.

use marble_core::{Action, Card, Decision, MarbleMaster, Role, Rules, SEATS};
use tabletop::{Bot, Decider, Game, Interactive, Move, PlayError, Random, RandomBot, Roster, Seat};
use tabletop::{Stop, Table, Turn};
use tabletop_checks::History;
use tabletop_checks::arbitrary::{Arbitrary, check, tables};
use wgg_core::WarOfGods;

const PERSON: Seat = Seat::new(1);

/// The person's seat has `occupant`, and the others have `greedy`.
fn seats<G: Game>(roster: &Roster<G>, occupant: Option<&str>) -> Vec<Option<Bot<G>>> {
    let name = |seat| if seat == PERSON { occupant } else { Some("greedy") };
    Seat::all(G::SEATS).map(|seat| name(seat).map(|name| roster.bot(name).unwrap())).collect()
}

fn hints_play_the_experts_game_and_it_can_be_resumed<G: Interactive>(game: G, roster: Roster<G>) {
    for seed in 0..2 {
        let start = Table::new(game.clone(), seed);
        let History { steps, end } =
            History::play(start.clone(), &mut seats(&roster, Some("expert")));

        let (mut table, mut resumed, bots) = (start.clone(), start, &mut seats(&roster, None));
        let mut advisor = roster.advisor().unwrap();
        advisor.start(PERSON, game.rules(), &mut Random::new(0)).unwrap();
        for (_, experts) in &steps {
            let step = if table.turn() == Turn::Seat(PERSON) {
                let advice = table.advise(PERSON, &*advisor).unwrap();
                assert_eq!(table.advise(PERSON, &*advisor).as_ref(), Some(&advice));
                table.submit(PERSON, advice.action).unwrap()
            } else {
                table.step(bots).unwrap()
            };
            assert_eq!(step, *experts);
            step.seen_by(PERSON).for_each(|event| advisor.observe(event).unwrap());
            resumed.catch_up(step.played, bots).unwrap();
            assert_eq!(resumed, table);
        }
        assert_eq!(table, end);
        assert_eq!(table.advise(PERSON, &*advisor), None);
    }
}

#[test]
fn a_person_who_takes_every_hint_plays_the_experts_game() {
    hints_play_the_experts_game_and_it_can_be_resumed(
        MarbleMaster::default(),
        marble_bots::roster(),
    );
    hints_play_the_experts_game_and_it_can_be_resumed(WarOfGods::default(), wgg_bots::roster());
}

fn check_agrees_with_submit<G: Arbitrary + Interactive>() {
    check(12, tables::<G>(), |(game, seed)| {
        for (table, _) in History::random(game, seed).steps {
            for action in G::attempts(&mut Random::new(seed)) {
                for seat in Seat::all(G::SEATS + 1) {
                    let mut tried = table.clone();
                    let submitted = tried.submit(seat, action).map(drop).map_err(|e| e.to_string());
                    let checked = G::check(&table.view(seat), action);
                    assert_eq!(submitted, checked.map_err(|why| format!("illegal move: {why}")));
                    assert_eq!(tried == table, submitted.is_err());
                }
            }
        }
    });
}

#[test]
fn a_move_is_checked_as_it_would_be_refused_and_a_refusal_changes_nothing() {
    check_agrees_with_submit::<MarbleMaster>();
    check_agrees_with_submit::<WarOfGods>();
}

#[test]
fn a_view_for_choosing_before_the_round_shows_nothing_of_the_other_choice() {
    check(24, tables::<MarbleMaster>(), |(game, seed)| {
        for (table, step) in History::random(game, seed).steps {
            let views = SEATS.map(|seat| table.game().simultaneous_view(seat));
            let Move::Seat(mover, action @ (Action::Place(_) | Action::Order(_))) = step.played
            else {
                assert_eq!(views, [const { None }; 4]);
                continue;
            };
            assert_eq!(views[mover], Some(table.view(mover)));
            let mut after = table.clone();
            after.submit(mover, action).unwrap();
            for seat in SEATS {
                match after.game().simultaneous_view(seat) {
                    Some(view) if seat == mover => assert_eq!(view.asked(), None),
                    Some(view) => assert_eq!(Some(view), views[seat]),
                    None => assert_eq!(after.view(seat).turns().len(), 1),
                }
            }
        }
    });
}

#[test]
fn the_gambler_gets_the_same_hint_before_and_after_the_master_places() {
    let game = MarbleMaster::after_rounds(Rules::default(), 0, [20; 4], Role::ALL).unwrap();
    let (mut table, expert) = (Table::new(game, 1), marble_bots::Expert::default());
    let early = table.advise(SEATS[3], &expert).unwrap();
    assert_eq!(early.action.decision(), Decision::Order);
    assert_eq!(table.advise(SEATS[0], &expert), None);
    assert_eq!(table.advise(Seat::new(200), &expert), None);
    table.submit(SEATS[2], Action::Place(Card::ALL)).unwrap();
    assert_eq!(table.advise(SEATS[3], &expert), Some(early));
}

#[test]
fn play_stops_at_a_persons_seat_and_can_go_on() {
    let mut table = Table::new(WarOfGods::default(), 1);
    let stopped = table.play(&mut [Some(RandomBot), None]).unwrap_err();
    assert!(matches!(stopped, PlayError::Stopped { seat: PERSON, stop: Stop::NoMove }));
    assert_eq!(table.turn(), Turn::Seat(PERSON));
    assert!(table.play(&mut [Some(RandomBot); 2]).is_ok());
    assert!(!Decider::<WarOfGods>::listens(&None::<RandomBot>));
}

#[test]
fn a_roster_ignores_case_and_a_name_is_replaced() {
    let silent = || tabletop::decide_with::<WarOfGods>(|_, _| None);
    let roster = wgg_bots::roster().with("GREEDY", silent);
    assert_eq!(format!("{roster:?}"), r#"["random", "expert", "GREEDY"]"#);
    assert!(roster.bot("greed").is_none());
    assert!(Roster::<WarOfGods>::default().advisor().is_none());
    let plays = |name| {
        let mut bots = [name; 2].map(|name| roster.bot(name).unwrap());
        Table::new(WarOfGods::default(), 1).play(&mut bots).is_ok()
    };
    assert_eq!(["Random", "greedy"].map(plays), [true, false]);
}

//! A review finds real mistakes, and judges them by what the person knew.

use marble_core::{Action, MarbleMaster, Pair, SEATS};
use marble_text::MarbleNarrator;
use tabletop_session::{RecordedSeries, Review, Seating, Session};
use tabletop_text::Narrator;
use wgg_core::{PLAYER, WarOfGods};
use wgg_text::WggNarrator;

/// Reviews seat 0 in a race to 50 that has these lines.
fn review(seed: u64, lines: &[&str]) -> Review<MarbleNarrator> {
    let header = format!(r#"{{"format":1,"game":"marble","seed":{seed},"rules":{{"goal":50}}}}"#);
    let record = format!("{header}\n{}\n", lines.join("\n"));
    let game = RecordedSeries::<MarbleMaster>::read(record.as_bytes()).unwrap().last;
    Review::new(&game, SEATS[0], &[]).unwrap()
}

const AS_SEER: &str = r#"{"roles":["seer","ordinary","master","gambler"]}"#;

#[test]
fn not_taking_the_card_that_would_win_is_the_costliest_mistake() {
    let lines = [
        r#"{"roles":["gambler","ordinary","master","seer"]}"#,
        r#"{"order":[1,2,3,0]}"#,
        r#"{"place":[0,1,2,3,4,5,6]}"#,
        r#"{"pick":6}"#,
        r#"{"pick":1}"#,
        r#"{"swap":[2,3]}"#,
        r#"{"pick":2}"#,
        r#"{"target":[2,3]}"#,
        r#"{"pick":0}"#,
    ];
    let review = review(1, &lines);
    let worst = &review.mistakes[0];
    assert_eq!((review.choices, worst.round, worst.moves_before), (3, 1, 7));
    assert_eq!(worst.better.advice.action, Action::Target(Pair::new(SEATS[0], SEATS[1])));
    assert!(worst.better.gain > 0.99, "{review}");
}

#[test]
fn secrets_and_luck_make_no_difference() {
    let (order, swap, pick) = (r#"{"order":[0,1,2,3]}"#, r#"{"swap":[0,1]}"#, r#"{"pick":6}"#);
    let lucky = review(1, &[AS_SEER, r#"{"place":[2,3,0,1,4,5,6]}"#, order, swap, pick]);
    let other_roles = r#"{"roles":["seer","master","gambler","ordinary"]}"#;
    let unlucky = review(
        2,
        &[other_roles, r#"{"place":[2,3,6,5,4,1,0]}"#, r#"{"order":[0,3,2,1]}"#, swap, pick],
    );
    assert!(!lucky.mistakes.is_empty());
    assert_eq!(lucky.to_string(), unlucky.to_string());
}

#[test]
fn the_solver_agrees_with_the_mistakes_of_random_play() {
    let cards = [[30, 15], [10, 40], [25, 25], [20, 10], [45, 20], [40, 10]];
    let deck = tabletop_checks::deck_of(&cards.map(|[earth, water]| [earth, water, 0, 0].into()));
    let game = WarOfGods::new(deck, Default::default()).unwrap();
    let mut found = Vec::new();
    for seed in 0..12 {
        let seating = Seating::new(wgg_bots::roster(), ["random", "greedy"]).unwrap();
        let mut session = Session::new(game.clone(), seed, seating);
        session.run().unwrap();
        let review = Review::<WggNarrator>::new(session.log(), PLAYER, &[]);
        let mistakes = review.unwrap().mistakes;
        assert!(mistakes.is_sorted_by_key(|mistake| -mistake.better.gain));
        for mistake in &mistakes {
            let position = wgg_bots::Position::of(&mistake.view).unwrap();
            let solution = wgg_bots::Solver::default().any_card(true).solve(&position).unwrap();
            let chance = |action| {
                let mut choices = solution.odds().choices.iter();
                choices.find(|choice| choice.action == action).unwrap().player_wins
            };
            assert!(chance(mistake.better.advice.action) > chance(mistake.played), "seed {seed}");
        }
        found.push(mistakes.len());
    }
    assert_eq!(found.iter().max(), Some(&3), "{found:?}");
}

#[test]
fn the_opponents_that_are_offered_are_the_rosters() {
    fn offered<N: Narrator>() -> Vec<&'static str> {
        let bots: Vec<_> = N::OPPONENTS.iter().map(|opponent| opponent.bot).collect();
        assert!(bots.contains(&N::USUAL_OPPONENT));
        bots
    }
    // It is no easier for a person than the next level.
    let is_a_level = |&bot: &&str| bot != "greedy";
    assert!(marble_bots::roster().names().filter(is_a_level).eq(offered::<MarbleNarrator>()));
    assert!(wgg_bots::roster().names().eq(offered::<WggNarrator>()));
}

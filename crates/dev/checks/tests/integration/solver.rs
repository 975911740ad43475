//! The solver against known answers and against plain value iteration.

use crate::plain_solver;
use proptest::prelude::*;
use tabletop_checks::arbitrary::check;
use tabletop_checks::{History, SAMPLE_HANDS, data, deck_of};
use wgg_bots::{Position, SolveError, Solver};
use wgg_core::{Game, Hand, PLAYER, Powers, Rules, SEATS, Ties, WarOfGods};

fn hands(cards: &[Powers]) -> [Hand; 2] {
    [0, 3].map(|first| [cards[first], cards[first + 1], cards[first + 2]])
}

#[test]
fn known_positions() {
    let table = std::fs::read_to_string(data("solved.tsv")).unwrap();
    for row in table.lines().skip(1) {
        let fields: Vec<_> = row.split('\t').collect();
        let card = |card: &str| Powers(serde_json::from_str(&format!("[{card}]")).unwrap());
        let (hands, ties) = (
            hands(&fields[0].split(' ').map(card).collect::<Vec<_>>()),
            fields[1].parse().unwrap(),
        );
        let solution = Solver::default()
            .any_card(fields[2] == "any-card")
            .solve(&Position::new(hands, PLAYER, ties))
            .unwrap();
        for (host, known) in SEATS.into_iter().zip(&fields[3..]) {
            let found = solution.odds_at(&Position::new(hands, host, ties)).unwrap().player_wins;
            assert!((found - known.parse::<f64>().unwrap()).abs() < 1e-4, "{found} for {row}");
        }
    }
}

#[test]
fn it_agrees_with_plain_value_iteration_on_any_number_of_threads() {
    let power = prop_oneof![Just(0), 1..28_u32];
    let cards = prop::array::uniform6(prop::array::uniform4(power).prop_map(Powers));
    check(24, (cards, any::<bool>(), any::<bool>()), |(cards, reroll, any_card)| {
        let (hands, ties) = (hands(&cards), if reroll { Ties::Reroll } else { Ties::Draw });
        let solve = |host, threads| {
            Solver::default()
                .any_card(any_card)
                .threads(threads)
                .solve(&Position::new(hands, host, ties))
        };
        if solve(PLAYER, 1).err() == Some(SolveError::NoOpenPillar) {
            return;
        }
        for (host, plain) in SEATS.into_iter().zip(plain_solver::solve(hands, ties, any_card)) {
            let (one, three) = (solve(host, 1).unwrap(), solve(host, 3).unwrap());
            assert_eq!(one.odds(), three.odds());
            assert!((one.odds().player_wins - f64::from(plain)).abs() < 1e-4);
        }
    });
}

#[test]
fn it_solves_from_any_point_and_lists_the_legal_moves() {
    let cards = [
        [30, 15, 0, 0],
        [10, 0, 0, 0],
        [25, 25, 0, 0],
        [20, 10, 0, 0],
        [0, 20, 0, 0],
        [40, 10, 0, 0],
    ];
    let game = WarOfGods::new(deck_of(&cards.map(Powers)), Rules::default()).unwrap();
    for (seed, any_card) in (0..10).zip([false, true].into_iter().cycle()) {
        let mut promised = None;
        for (table, step) in History::random(game.clone(), seed).steps.into_iter().skip(1) {
            let position = Position::of(&table.game().spectator_view()).unwrap();
            let odds =
                Solver::default().any_card(any_card).solve(&position).unwrap().odds().clone();
            let legal = position
                .chooser()
                .map(|seat| WarOfGods::legal(&table.view(seat)).collect::<Vec<_>>());
            assert_eq!(
                odds.choices.iter().map(|choice| choice.action).collect::<Vec<_>>(),
                legal.unwrap_or_default()
            );
            assert!(promised.is_none_or(|promised: f64| (promised - odds.player_wins).abs()
                < if any_card { 1e-4 } else { 2e-3 }));
            let made =
                |action| matches!(step.played, tabletop::Move::Seat(_, made) if made == action);
            promised = odds
                .choices
                .iter()
                .find(|choice| made(choice.action))
                .map(|choice| choice.player_wins);
        }
    }
}

/// One long fair walk: the slowest case to converge. The answer is from its linear equations.
#[test]
fn it_converges_at_the_limit_of_power() {
    let lone = |power| [Powers([power, 0, 0, 0]), Powers::default(), Powers::default()];
    let odds = Solver::default()
        .solve(&Position::new([lone(1_500), lone(500)], PLAYER, Ties::Draw))
        .unwrap()
        .odds()
        .player_wins;
    assert!((odds - 0.74782).abs() < 1e-4, "{odds}");
}

#[test]
fn a_table_too_large_is_refused_with_its_size() {
    let refusal = |solver: Solver, hands| {
        solver.solve(&Position::new(hands, PLAYER, Ties::Draw)).unwrap_err()
    };
    let error = refusal(Solver::default().max_memory(1 << 20), SAMPLE_HANDS);
    assert!(
        matches!(error, SolveError::TooLarge { size, .. } if size.positions == 3_529_344 && size.exact)
    );
    let error = refusal(Solver::default().any_card(true), SAMPLE_HANDS);
    assert!(
        matches!(error, SolveError::TooLarge { size, .. } if size.positions / 100_000_000 == 16),
        "{error}"
    );
    assert!(matches!(
        refusal(Solver::default(), [[Powers([u32::MAX, 0, 0, 0]); 3]; 2]),
        SolveError::TooMuchPower { .. }
    ));
}

#[test]
fn the_limit_of_power_counts_each_power_rounded_up_and_says_so() {
    let earth = |power| Powers([power, 0, 0, 0]);
    let lone = |power| [earth(power), Powers::default(), Powers::default()];
    let solve = |hands| Solver::default().solve(&Position::new(hands, PLAYER, Ties::Draw));
    // These add up to 1,998 and 1,992, but to 2,040 and 2,010 once rounded.
    for hands in [[[earth(333); 3]; 2], [lone(1_491), lone(501)]] {
        let message = solve(hands).unwrap_err().to_string();
        let limit =
            "2,000 points among the six cards, with each power rounded up to a multiple of 10";
        assert!(message.contains(limit), "{message}");
    }
    assert!(solve([lone(1_491), lone(500)]).is_ok());
}

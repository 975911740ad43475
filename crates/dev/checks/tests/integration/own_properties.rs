//! What holds in one game or the other, under any settings.

use marble_core::{Game, MarbleMaster, Random, Role, Seat};
use tabletop_checks::History;
use tabletop_checks::arbitrary::{check, tables};
use wgg_core::{Deck, WarOfGods};

#[test]
fn marble_roles_stay_a_permutation_and_only_a_sole_leader_at_the_goal_wins() {
    check(300, tables::<MarbleMaster>(), |(game, seed)| {
        let rules = *game.rules();
        let History { steps, end } = History::random(game, seed);
        let afters = steps.iter().skip(1).map(|(table, _)| table).chain([&end]);
        for ((before, step), after) in steps.iter().zip(afters) {
            let (roles, marbles) = (after.game().roles().unwrap(), after.game().marbles());
            assert!(Role::ALL.iter().all(|role| roles.contains(role)));

            let mut expected = before.game().marbles().map(i64::from);
            for (_, event) in &step.events {
                if let marble_core::Event::Settled { rewards, .. } = event {
                    expected =
                        [0, 1, 2, 3].map(|seat| (expected[seat] + i64::from(rewards[seat])).max(0));
                }
            }
            assert_eq!(
                marbles.map(i64::from),
                expected,
                "marbles change by the reward, and never go negative"
            );

            let wins = |seat: &Seat| {
                (0..4).all(|other| other == seat.index() || marbles[other] < marbles[*seat])
            };
            let winner = Seat::all(4).find(wins).filter(|seat| marbles[*seat] >= rules.goal());
            let over = winner.is_some() || after.game().rounds() == rules.max_rounds();
            assert_eq!(step.outcome.map(|outcome| outcome.winner), over.then_some(winner));
        }
    });
}

#[test]
fn a_marble_guess_fits_any_view() {
    check(40, tables::<MarbleMaster>(), |(game, seed)| {
        let History { steps, end } = History::random(game, seed);
        let random = &mut Random::new(seed);
        for table in steps.iter().map(|(table, _)| table).chain([&end]) {
            for seat in Seat::all(5) {
                let view = table.view(seat);
                assert_eq!(MarbleMaster::consistent_with(&view, random).unwrap().view(seat), view);
            }
        }
    });
}

#[test]
fn wgg_keeps_each_total_and_only_a_new_zero_wins() {
    let zeros = |deck: &Deck| {
        deck.cards().iter().flat_map(|card| card.powers().0).filter(|&power| power == 0).count()
    };
    check(300, tables::<WarOfGods>(), |(game, seed)| {
        let first = game.deck();
        let History { steps, end } = History::random(game, seed);
        for table in steps.iter().map(|(table, _)| table).chain([&end]) {
            let (deck, won) =
                (table.game().deck(), table.turn().outcome().and_then(|outcome| outcome.winner));
            assert_eq!(deck.totals(), first.totals());
            assert_eq!(zeros(&deck), zeros(&first) + usize::from(won.is_some()));
            let view = table.game().spectator_view();
            let under_way = table.game().dealt().is_some() && table.turn().outcome().is_none();
            assert_eq!(
                WarOfGods::consistent_with(&view).map(|game| game.spectator_view()),
                under_way.then_some(view)
            );
        }
        let drawn = end.turn().outcome().unwrap().winner.is_none();
        assert!(!drawn || end.game().rounds() == end.game().rules().max_rounds());
    });
}

//! What every game must do, under any settings.

use serde::{Serialize, de::DeserializeOwned};
use std::{cell::RefCell, fmt::Display, str::FromStr};
use tabletop::record::{Header, Reader};
use tabletop::{
    Interactive, Log, Move, ParseError, PlayError, Random, RandomBot, Seat, Step, Table, Turn,
    decide_with,
};
use tabletop_checks::History;
use tabletop_checks::arbitrary::{Arbitrary, check, damaged, tables};

macro_rules! for_both_games {
    ($($property:ident),* $(,)?) => {
        mod marble {
            $(#[test] fn $property() { super::$property::<marble_core::MarbleMaster>() })*
        }
        mod wgg {
            $(#[test] fn $property() { super::$property::<wgg_core::WarOfGods>() })*
        }
    };
}

for_both_games![
    the_contract_holds,
    listed_moves_are_the_accepted_ones_and_a_refusal_changes_nothing,
    every_game_ends_and_a_seed_repeats_it,
    a_clone_and_a_saved_table_play_on_alike,
    an_illegal_decision_is_a_typed_error,
    a_record_replays_to_the_same_events,
    resuming_at_any_cut_gives_the_same_game,
    no_bytes_make_the_reader_panic,
    a_damaged_table_is_refused_or_plays_as_a_valid_one,
    a_damaged_view_is_refused_or_lists_moves_that_it_accepts,
    moves_parse_from_what_they_display,
];

fn through_json<T: Serialize + DeserializeOwned>(value: &T) -> T {
    serde_json::from_str(&serde_json::to_string(value).unwrap()).unwrap()
}

fn bots<G: Arbitrary>() -> Vec<RandomBot> {
    vec![RandomBot; G::SEATS]
}

fn the_contract_holds<G: Arbitrary + Interactive + Default>() {
    tabletop_testing::check_game(G::default());
    check(24, tables::<G>(), |(game, seed)| tabletop_testing::check_game_once(game, seed));
}

fn listed_moves_are_the_accepted_ones_and_a_refusal_changes_nothing<G: Arbitrary>() {
    check(32, tables::<G>(), |(game, seed)| {
        let random = &mut Random::new(seed);
        let History { steps, end } = History::random(game, seed);
        let chances: Vec<_> = steps
            .iter()
            .map(|(_, step)| step.played)
            .filter(|m| matches!(m, Move::Chance(_)))
            .collect();
        for game in steps.iter().map(|(table, _)| table.game()).chain([end.game()]) {
            let accepts = |played| {
                let (mut tried, mut events) = (game.clone(), 0);
                let accepted = tried.apply(played, &mut |_, _| events += 1).is_ok();
                assert!(
                    accepted || (tried == *game && events == 0),
                    "refusing {played:?} left a mark"
                );
                accepted
            };
            for seat in Seat::all(G::SEATS + 1) {
                let view = game.view(seat);
                let listed: Vec<_> = G::legal(&view).collect();
                assert_eq!(listed.len() as u32, G::legal_count(&view));
                assert_eq!(G::legal_nth(&view, G::legal_count(&view)), None);
                assert_eq!(listed.is_empty(), game.turn() != Turn::Seat(seat));
                assert!(listed.iter().all(|&action| accepts(Move::Seat(seat, action))));
                for action in G::attempts(random) {
                    let times_listed = listed.iter().filter(|&&listed| listed == action).count();
                    assert_eq!(
                        usize::from(accepts(Move::Seat(seat, action))),
                        times_listed,
                        "{action:?}"
                    );
                }
            }
            assert_eq!(game.draw(random).is_some(), game.turn() == Turn::Chance);
            assert_eq!(
                chances.iter().filter(|&&chance| accepts(chance)).count() > 0,
                game.turn() == Turn::Chance
            );
        }
    });
}

fn every_game_ends_and_a_seed_repeats_it<G: Arbitrary>() {
    check(200, tables::<G>(), |(game, seed)| {
        struct Moves(usize);
        impl<G: tabletop::Game> tabletop::Watcher<G> for Moves {
            fn moved(&mut self, _: &Move<G>, _: &G) {
                self.0 += 1;
                assert!(self.0 < 1_000, "the game outlasts its limit of rounds");
            }
        }
        let (mut table, mut moves) = (Table::new(game.clone(), seed), Moves(0));
        let outcome = table.play_watched(&mut bots::<G>(), &mut moves).unwrap();
        let History { steps, end } = History::random(game.clone(), seed);
        assert_eq!((&table, moves.0, outcome), (&end, steps.len(), end.turn().outcome()));
        assert_eq!(History::random(game.clone(), seed).steps, steps);
        table.restart(&game, 1);
        assert_eq!(table, steps[0].0);
    });
}

fn a_clone_and_a_saved_table_play_on_alike<G: Arbitrary + Serialize + DeserializeOwned>() {
    check(48, tables::<G>(), |(game, seed)| {
        let History { steps, end } = History::random(game, seed);
        assert_eq!(through_json(&end), end);
        for (table, step) in &steps {
            for mut copy in [table.clone(), through_json(table)] {
                assert_eq!(copy.step(&mut bots::<G>()).unwrap(), *step);
                copy.play(&mut bots::<G>()).unwrap();
                assert_eq!(copy, end);
            }
            assert_eq!(
                through_json(&(step.played, step.events.clone())),
                (step.played, step.events.clone())
            );
            assert_eq!(&through_json(table.game().rules()), table.game().rules());
        }
        for table in steps.iter().map(|(table, _)| table).chain([&end]) {
            Seat::all(G::SEATS + 1)
                .for_each(|seat| assert_eq!(through_json(&table.view(seat)), table.view(seat)));
        }
    });
}

fn an_illegal_decision_is_a_typed_error<G: Arbitrary>() {
    check(16, tables::<G>(), |(game, seed)| {
        let cheat = || {
            decide_with::<G>(|view, random| {
                G::attempts(random)
                    .into_iter()
                    .find(|&action| G::legal(view).all(|legal| legal != action))
            })
        };
        for (mut table, _) in History::random(game, seed).steps {
            let (before, Turn::Seat(due)) = (table.game().clone(), table.turn()) else { continue };
            let mut cheats: Vec<_> = (0..G::SEATS).map(|_| cheat()).collect();
            for error in
                [table.ask(&mut cheat()).unwrap_err(), table.play(&mut cheats).unwrap_err()]
            {
                assert!(
                    matches!(error, PlayError::Illegal { played: Move::Seat(seat, _), .. } if seat == due)
                );
            }
            assert!(matches!(table.play(&mut cheats[1..]), Err(PlayError::SeatCount { .. })));
            assert_eq!(*table.game(), before);
        }
    });
}

fn record<G: Arbitrary>(steps: &[(Table<G>, Step<G>)]) -> Vec<u8> {
    let mut log = Log::new(Header::of(&steps[0].0));
    steps.iter().for_each(|(_, step)| log.push(step));
    log.record().into()
}

fn read<G: Arbitrary>(bytes: &[u8]) -> Result<Vec<Step<G>>, tabletop::record::RecordError> {
    let logs: Vec<Log<G>> = Reader::new(bytes).collect::<Result<_, _>>()?;
    Ok(logs.iter().flat_map(|log| log.steps(0)).collect())
}

fn a_record_replays_to_the_same_events<G: Arbitrary>() {
    check(100, tables::<G>(), |(game, seed)| {
        let History { steps, .. } = History::random(game, seed);
        let bytes = record(&steps);
        let steps: Vec<_> = steps.into_iter().map(|(_, step)| step).collect();
        assert_eq!(read::<G>(&bytes.repeat(2)).unwrap(), [&steps[..], &steps].concat());
    });
}

fn resuming_at_any_cut_gives_the_same_game<G: Arbitrary>() {
    check(8, tables::<G>(), |(game, seed)| {
        let History { steps, end } = History::random(game.clone(), seed);
        let bytes = record(&steps);
        for cut in bytes.iter().position(|&byte| byte == b'\n').unwrap()..=bytes.len() {
            let (mut table, bots) = (Table::new(game.clone(), seed), &mut bots::<G>());
            for step in read::<G>(&bytes[..cut]).unwrap() {
                table.catch_up(step.played, bots).unwrap();
            }
            table.play(bots).unwrap();
            assert_eq!(table, end);
        }
    });
}

fn no_bytes_make_the_reader_panic<G: Arbitrary>() {
    check(40, tables::<G>(), |(game, seed)| {
        let (bytes, random) = (record(&History::random(game, seed).steps), &mut Random::new(seed));
        for _ in 0..100 {
            let bytes = damaged(&bytes, random);
            if let Err(error) = read::<G>(&bytes) {
                assert!(
                    error.line
                        <= 1 + bytes.iter().filter(|byte| b"\r\n".contains(byte)).count() as u64
                );
                assert!(!error.to_string().contains(char::is_control), "{error}");
            }
        }
    });
}

/// Damages the JSON of each table's `part`, and passes on whatever loads as a different value.
fn check_damaged<G: Arbitrary, T: Serialize + DeserializeOwned + PartialEq>(
    part: impl Fn(&Table<G>, &mut Random) -> T,
    property: impl Fn(T),
) {
    let counts = RefCell::new((0, 0));
    let cases = check(40, tables::<G>(), |(game, seed)| {
        let (random, (refused, changed)) = (&mut Random::new(seed), &mut *counts.borrow_mut());
        for (table, _) in History::random(game, seed).steps {
            let whole = part(&table, random);
            let json = serde_json::to_vec(&whole).unwrap();
            for _ in 0..20 {
                match serde_json::from_slice::<T>(&damaged(&json, random)) {
                    Err(_) => *refused += 1,
                    Ok(loaded) if loaded == whole => {}
                    Ok(loaded) => {
                        *changed += 1;
                        assert!(through_json(&loaded) == loaded, "it does not save as it loaded");
                        property(loaded);
                    }
                }
            }
        }
    });
    let (refused, changed) = counts.into_inner();
    let least = cases * 5 / 4;
    assert!(
        refused >= least && changed >= least,
        "only {refused} were refused and {changed} changed"
    );
}

fn a_damaged_table_is_refused_or_plays_as_a_valid_one<G>()
where
    G: Arbitrary + Serialize + DeserializeOwned,
{
    check_damaged::<G, _>(
        |table, _| table.clone(),
        |mut table| {
            let outcome = table.play(&mut bots::<G>()).unwrap();
            assert_eq!(table.turn(), Turn::Over(outcome));
            assert!(outcome.winner.is_none_or(|seat| seat.index() < G::SEATS));
            assert_eq!(through_json(&table), table);
        },
    );
}

fn a_damaged_view_is_refused_or_lists_moves_that_it_accepts<G: Arbitrary + Interactive>() {
    check_damaged::<G, _>(
        |table, random| table.view(Seat::new(random.below(G::SEATS as u32) as u8)),
        |view| {
            let listed: Vec<_> = G::legal(&view).collect();
            assert_eq!(listed.len() as u32, G::legal_count(&view));
            for action in G::attempts(&mut Random::new(1)).iter().chain(&listed) {
                assert_eq!(G::check(&view, *action).is_ok(), listed.contains(action));
            }
        },
    );
}

fn moves_parse_from_what_they_display<G: Arbitrary>()
where
    G::Action: Display + FromStr<Err = ParseError>,
    G::Chance: Display + FromStr<Err = ParseError>,
{
    check(40, tables::<G>(), |(game, seed)| {
        let mut actions = G::attempts(&mut Random::new(seed));
        for (_, step) in History::random(game, seed).steps {
            match step.played {
                Move::Seat(_, action) => actions.push(action),
                Move::Chance(chance) => assert_eq!(chance.to_string().parse(), Ok(chance)),
            }
        }
        for action in actions {
            assert_eq!(action.to_string().parse(), Ok(action));
            assert_eq!(format!(" {action} ").to_uppercase().parse(), Ok(action));
            assert!(format!("{action} 0").parse::<G::Action>().is_err());
        }
    });
}

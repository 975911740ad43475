//! Each check passes for a sound game or decider, and fails for one that is broken on purpose.

mod coin;

use coin::{Call, Coin, Event, Fault, View};
use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::process::Command;
use tabletop::{Decider, Random, RandomBot, Seat, Stop, decide_with};
use tabletop_testing::{check_decider, check_game};

#[track_caller]
fn fails(rule: &str, check: impl FnOnce()) {
    let panic = catch_unwind(AssertUnwindSafe(check)).expect_err(rule);
    let message = panic.downcast_ref::<String>().unwrap();
    assert!(message.contains(rule), "{rule:?} is not in {message}");
}

#[test]
fn a_sound_game_and_a_sound_decider_pass() {
    check_game(Coin::default());
    check_decider(Coin::default(), || RandomBot);
    check_decider(Coin::default(), Counter::default);
}

#[test]
fn each_fault_in_a_game_is_named() {
    for (fault, rule) in [
        (Fault::NeverEnds, "did not end"),
        (Fault::ViewIndexesBySeat, "a seat that is not at the table"),
        (Fault::UsesAGlobal, "the same seed gave another game"),
        (Fault::ListsAnIllegalMove, "illegal move"),
        (Fault::MiscountsMoves, "legal_count and legal_nth disagree"),
        (Fault::AcceptsAMoveOutOfTurn, "apply and the legal moves disagree"),
        (Fault::ChecksNothing, "check and the legal moves disagree"),
        (Fault::RefusalChangesTheGame, "changed the game or made an event"),
        (Fault::RefusalMakesAnEvent, "changed the game or made an event"),
        (Fault::DrawsOutOfTurn, "chance must have a move on its own turn"),
        (Fault::WinnerHasNoSeat, "the winner is not at the table"),
        (Fault::TellsEveryoneTheCoin, "tell a secret that its view keeps"),
        (Fault::ShowsEveryoneTheCoin, "shows a secret that its events keep"),
        (Fault::ShowsTheCoinLater, "shows a secret that its events keep"),
        (Fault::ForgetsItsSetup, "the game's record"),
        (Fault::ViewLosesAField, "comes back from JSON"),
    ] {
        fails(rule, || check_game(Coin::with(fault)));
    }
}

/// Calls by how many events it has heard, and by its stream.
#[derive(Default)]
struct Counter {
    heard: u32,
    remembers: bool,
    denies_listening: bool,
    skips_catching_up: bool,
}

impl Decider<Coin> for Counter {
    fn decide(&mut self, _: &View, random: &mut Random) -> Result<Call, Stop> {
        Ok([Call::Heads, Call::Tails][(self.heard / 2 + random.below(2)) as usize % 2])
    }

    fn start(&mut self, _: Seat, _: &(), _: &mut Random) -> Result<(), Stop> {
        self.heard *= u32::from(self.remembers);
        Ok(())
    }

    fn observe(&mut self, _: &Event) -> Result<(), Stop> {
        self.heard += 1;
        Ok(())
    }

    fn catch_up(&mut self, view: &View, random: &mut Random) -> Result<(), Stop> {
        if self.skips_catching_up { Ok(()) } else { self.decide(view, random).map(drop) }
    }

    fn listens(&self) -> bool {
        !self.denies_listening
    }
}

#[test]
fn each_fault_in_a_decider_is_named() {
    let (game, sound) = (Coin::default, Counter::default);
    fails("illegal move", || check_decider(game(), || decide_with(|_, _| Some(Call::Edge))));
    fails("has no move to make", || check_decider(game(), || decide_with(|_, _| None)));
    let calls = Cell::new(0);
    let by_a_global = |_: &View, _: &mut Random| {
        Some([Call::Heads, Call::Tails][calls.replace(calls.get() + 1) / 7 % 2])
    };
    fails("the same seed gave another game", || check_decider(game(), || decide_with(by_a_global)));
    fails("an earlier game", || check_decider(game(), || Counter { remembers: true, ..sound() }));
    fails("does not listen", || {
        check_decider(game(), || Counter { denies_listening: true, ..sound() });
    });
    fails("catch_up", || check_decider(game(), || Counter { skips_catching_up: true, ..sound() }));
}

#[test]
#[ignore = "it is run by the next test"]
fn print_the_inputs() {
    tabletop_testing::check(5, 0..u64::MAX, |input| println!("input {input}"));
}

#[test]
fn the_environment_chooses_how_many_cases_and_which() {
    let inputs = |variables: &[(&str, &str)]| {
        let mut this = Command::new(std::env::current_exe().unwrap());
        this.args(["print_the_inputs", "--ignored", "--nocapture", "--quiet"]);
        this.env_remove("PROPTEST_CASES").env_remove("PROPTEST_RNG_SEED");
        let out =
            String::from_utf8(this.envs(variables.to_vec()).output().unwrap().stdout).unwrap();
        out.lines().filter(|line| line.starts_with("input")).map(String::from).collect::<Vec<_>>()
    };
    let usual = inputs(&[]);
    assert_eq!((usual.len(), &usual), (5, &inputs(&[])));
    assert_eq!(inputs(&[("PROPTEST_CASES", "9")]).len(), 9);
    let reseeded = inputs(&[("PROPTEST_RNG_SEED", "2")]);
    assert!(reseeded.len() == 5 && reseeded != usual);
}

#[test]
fn a_mistyped_setting_is_refused_even_if_the_game_would_pass_it_over() {
    let with = |rules: &str| tabletop::record::with_rules::<Coin>(rules.parse().unwrap());
    assert_eq!(with(r#"{"fault":"NeverEnds"}"#), Ok(Coin::with(Fault::NeverEnds)));
    assert!(with(r#"{"fualt":"NeverEnds"}"#).unwrap_err().contains("no setting \"fualt\""));
}

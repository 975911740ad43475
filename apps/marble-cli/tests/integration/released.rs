//! Today's program against the output and files of each release.

use crate::releases::{
    assert_0_1_1_is_kept, assert_kept_games_of_0_1_2_go_on, assert_seeds_give_the_same_output,
    released, sandbox_with,
};
use tabletop_checks::sandbox::Sandbox;

const PROGRAM: &str = env!("CARGO_BIN_EXE_marble");

fn marble_with(folder: &str, names: &[&str]) -> Sandbox {
    sandbox_with(PROGRAM, folder, names)
}

#[test]
fn seeds_give_the_released_output() {
    assert_seeds_give_the_same_output(PROGRAM, "marble");
}

#[test]
fn released_records_replay() {
    for name in ["finished", "unfinished", "series", "person"] {
        let record = format!("{name}.jsonl");
        let results =
            marble_with("marble", &[&record]).run(&format!("replay {record} --json")).ok();
        assert_eq!(results, released(&format!("marble/{name}.results.jsonl")), "{name}");
    }
}

#[test]
fn released_records_resume_and_play_again() {
    let marble = marble_with("marble", &["unfinished.jsonl", "finished.jsonl", "series.jsonl"]);
    let result = released("marble/finished.results.jsonl");
    assert_eq!(marble.run("play --resume unfinished.jsonl --json").ok(), result);
    assert_eq!(marble.read("unfinished.jsonl"), released("marble/finished.jsonl"));
    assert_eq!(
        marble.run("play --from finished.jsonl --seats greedy,random,greedy,random --json").ok(),
        result
    );

    let last = marble.run("play --resume series.jsonl --json").ok();
    assert_eq!(last.lines().last(), released("marble/series.results.jsonl").lines().last());
    assert_eq!(marble.read("series.jsonl"), released("marble/series.jsonl"));
}

#[test]
fn a_person_plays_on_from_a_released_record() {
    let marble = marble_with("marble", &["person.jsonl"]);
    assert_eq!(marble.run("replay person.jsonl --json").json()["finished"], false);
    marble.typing("play --resume person.jsonl", "auto\n".repeat(500)).ok();
    assert!(marble.read("person.jsonl").starts_with(&released("marble/person.jsonl")));
    assert_eq!(marble.run("replay person.jsonl --json").json()["finished"], true);
}

#[test]
fn the_seeds_kept_games_and_leagues_of_0_1_1_go_on() {
    assert_0_1_1_is_kept(PROGRAM, "marble");
}

#[test]
fn the_kept_games_of_0_1_2_go_on() {
    assert_kept_games_of_0_1_2_go_on(PROGRAM, "marble");
}

/// Any processor must give these, whatever vector instructions it has.
#[test]
fn a_seed_gives_this_releases_games_of_expert() {
    let games = Sandbox::new(PROGRAM)
        .run("play --seed 8 --seats expert,bluffer,greedy,random --games 4 --json")
        .ok();
    for (game, marbles) in
        games.lines().zip(["[60,114,66,68]", "[104,67,74,56]", "[43,60,100,97]", "[140,65,30,41]"])
    {
        assert!(game.contains(marbles), "{game}");
    }
    assert_eq!(games.lines().count(), 4);
}

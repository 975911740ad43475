//! Today's program against the output and files of each release.

use crate::releases::{
    assert_0_1_1_is_kept, assert_seeds_give_the_same_output, released, sandbox_with,
};
use std::fs;
use tabletop_checks::released::of_0_1_1;
use tabletop_checks::sandbox::Sandbox;

const PROGRAM: &str = env!("CARGO_BIN_EXE_wgg");

fn wgg_with(folder: &str, names: &[&str]) -> Sandbox {
    sandbox_with(PROGRAM, folder, names)
}

#[test]
fn seeds_give_the_released_output() {
    assert_seeds_give_the_same_output(PROGRAM, "wgg");
}

#[test]
fn released_records_replay() {
    for name in ["finished", "unfinished", "series", "person"] {
        let record = format!("{name}.jsonl");
        let results = wgg_with("wgg", &[&record]).run(&format!("replay {record} --json")).ok();
        assert_eq!(results, released(&format!("wgg/{name}.results.jsonl")), "{name}");
    }
    let transcript = wgg_with("wgg", &["finished.jsonl"]).run("replay finished.jsonl").ok();
    assert_eq!(transcript, released("wgg/finished.txt"));
}

#[test]
fn released_records_resume_and_play_again() {
    let wgg = wgg_with("wgg", &["unfinished.jsonl", "finished.jsonl", "series.jsonl"]);
    let result = released("wgg/finished.results.jsonl");
    assert_eq!(wgg.run("play --resume unfinished.jsonl --json").ok(), result);
    assert_eq!(wgg.read("unfinished.jsonl"), released("wgg/finished.jsonl"));
    assert_eq!(wgg.run("play --from finished.jsonl --seats greedy,random --json").ok(), result);

    let last = wgg.run("play --resume series.jsonl --json").ok();
    assert_eq!(last.lines().last(), released("wgg/series.results.jsonl").lines().last());
    assert_eq!(wgg.read("series.jsonl"), released("wgg/series.jsonl"));
}

#[test]
fn a_person_plays_on_from_a_released_record() {
    let wgg = wgg_with("wgg", &["person.jsonl"]);
    assert_eq!(wgg.run("replay person.jsonl --json").json()["finished"], false);
    wgg.typing("play --resume person.jsonl", "auto\n".repeat(500)).ok();
    assert!(wgg.read("person.jsonl").starts_with(&released("wgg/person.jsonl")));
    assert_eq!(wgg.run("replay person.jsonl --json").json()["finished"], true);
}

const SAVED: [&str; 4] = ["cards.dat", "cards.dat.bak", "cards.dat.orig", "cards.dat.lock"];

#[test]
fn play_goes_on_from_a_released_card_file() {
    let wgg = wgg_with("saved", &SAVED);
    wgg.run("play --seed 2 --seats greedy,random --cards cards.dat --save").ok();
    assert_eq!(wgg.read("cards.dat"), released("played-on/cards.dat"));
    assert_eq!(wgg.read("cards.dat.bak"), released("played-on/cards.dat.bak"));
    wgg.run("cards reset --cards cards.dat").ok();
    assert_eq!(wgg.read("cards.dat"), released("cards.dat"));
}

#[test]
fn a_released_card_file_resets() {
    let wgg = wgg_with("saved", &SAVED);
    wgg.run("cards reset --cards cards.dat").ok();
    assert_eq!(wgg.read("cards.dat"), released("reset/cards.dat"));
}

#[test]
fn a_released_game_that_was_cut_short_resumes_and_is_saved() {
    let wgg = wgg_with(".", &["cards.dat"]);
    let record = released("saved/game.jsonl");
    wgg.write("game.jsonl", record.split_inclusive('\n').take(3).collect::<String>());
    wgg.run("play --resume game.jsonl --cards cards.dat --save").ok();
    assert_eq!(wgg.read("cards.dat"), released("saved/cards.dat"));
}

#[test]
fn the_seeds_kept_games_and_leagues_of_0_1_1_go_on() {
    assert_0_1_1_is_kept(PROGRAM, "wgg");
}

#[test]
fn a_deck_that_0_1_1_saved_plays_on_and_resets_in_any_encoding() {
    let names = fs::read_dir(of_0_1_1("decks")).unwrap().map(|entry| entry.unwrap().file_name());
    let names: Vec<_> = names.map(|name| name.into_string().unwrap()).collect();
    let encodings: Vec<_> = names.iter().filter_map(|name| name.strip_suffix(".dat")).collect();
    assert_eq!(encodings.len(), 25);
    for encoding in encodings {
        let stored = |end: &str| fs::read(of_0_1_1(&format!("decks/{encoding}.{end}"))).unwrap();
        let wgg = Sandbox::new(PROGRAM);
        wgg.write("deck", stored("dat"));
        wgg.write("deck.orig", stored("dat.orig"));
        wgg.run("play --seed 2 --seats greedy,random --cards deck --save").ok();
        assert_eq!(fs::read(wgg.path("deck")).unwrap(), stored("played-on"), "{encoding}");
        wgg.run("cards reset --cards deck").ok();
        assert_eq!(fs::read(wgg.path("deck")).unwrap(), stored("written"), "{encoding}");
    }
}

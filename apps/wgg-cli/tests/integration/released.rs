//! Today's program against the output and files of each release.

use crate::releases::{
    assert_0_1_1_is_kept, assert_kept_games_of_0_1_2_go_on, assert_seeds_give_the_same_output,
    copy_folder, released, sandbox_with,
};
use std::fs;
use tabletop_checks::released::{assert_json_keeps, stored_by};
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
    let names =
        fs::read_dir(stored_by("0.1.1", "decks")).unwrap().map(|entry| entry.unwrap().file_name());
    let names: Vec<_> = names.map(|name| name.into_string().unwrap()).collect();
    let encodings: Vec<_> = names.iter().filter_map(|name| name.strip_suffix(".dat")).collect();
    assert_eq!(encodings.len(), 25);
    for encoding in encodings {
        let stored =
            |end: &str| fs::read(stored_by("0.1.1", &format!("decks/{encoding}.{end}"))).unwrap();
        let wgg = Sandbox::new(PROGRAM);
        wgg.write("deck", stored("dat"));
        wgg.write("deck.orig", stored("dat.orig"));
        wgg.run("play --seed 2 --seats greedy,random --cards deck --save").ok();
        assert_eq!(fs::read(wgg.path("deck")).unwrap(), stored("played-on"), "{encoding}");
        wgg.run("cards reset --cards deck").ok();
        assert_eq!(fs::read(wgg.path("deck")).unwrap(), stored("written"), "{encoding}");
    }
}

#[test]
fn the_kept_games_of_0_1_2_go_on() {
    assert_kept_games_of_0_1_2_go_on(PROGRAM, "wgg");
}

#[test]
fn a_deck_that_0_1_2_saved_and_took_a_card_from_resets() {
    let wgg = Sandbox::new(PROGRAM);
    copy_folder(stored_by("0.1.2", "deck").as_ref(), &wgg.path(""));
    let read = |name| fs::read(wgg.path(name)).unwrap();
    assert_ne!(read("cards.csv"), read("after-reset.csv"));
    wgg.run("cards reset --cards cards.csv").ok();
    assert_eq!(read("cards.csv"), read("after-reset.csv"));
}

#[test]
#[cfg(unix)]
fn a_league_of_0_1_2_keeps_its_marks_and_goes_on() {
    let wgg = Sandbox::new(PROGRAM);
    copy_folder(stored_by("0.1.2", "league").as_ref(), &wgg.path(""));
    let marks =
        || ["Kim_Lee", "Zoë_B"].map(|name| wgg.read(&format!("wgg/entries/{name}/marks.json")));
    let (released_marks, released_games) = (marks(), wgg.read("wgg/games.jsonl"));
    for games in [16, 32] {
        let league = format!(
            "league export.zip --no-sandbox --with random,greedy --json --games {games} --out wgg"
        );
        let standings = serde_json::from_str(&wgg.read(&format!("wgg-{games}.json"))).unwrap();
        assert_json_keeps(&wgg.run(&league).json(), &standings);
        assert!(wgg.read("wgg/games.jsonl").starts_with(&released_games));
        assert!(games > 16 || marks() == released_marks);
        // It won none of two games against `random`, and one of two against `greedy`.
        assert!(games > 16 || wgg.read("wgg/marks.csv").contains("41,Kim Lee,25,"));
    }
    assert!(!wgg.read("wgg/entries/Sam/forfeit-1.jsonl").contains("seed"));
    wgg.run("replay wgg/entries/Sam/forfeit-1.jsonl").ok();
}

#[cfg(unix)]
#[test]
fn a_league_of_0_1_2_takes_a_late_hand_in() {
    let wgg = Sandbox::new(PROGRAM);
    copy_folder(stored_by("0.1.2", "league").as_ref(), &wgg.path(""));
    let games = wgg.read("wgg/games.jsonl");
    wgg.write("late/Sam_43_assignsubmission_file/bot.sh", "#!/bin/sh\nexit 4");
    let league = "league late --no-sandbox --with random,greedy --games 16 --out wgg";
    wgg.run(league).ends(1, &["has changed", "--update"]);
    wgg.run(&format!("{league} --update")).ends(0, &["Changed: Sam."]);
    let marks = wgg.read("wgg/marks.csv");
    assert!(
        marks.contains("41,Kim Lee,25,")
            && marks.contains("exit status: 4")
            && marks.lines().count() == 4,
        "{marks}"
    );
    assert_eq!(wgg.read("wgg/earlier/1/games.jsonl"), games);
}

//! `league --update`.
#![cfg(unix)]

use crate::hand_ins::{FLAGS, Files, marble, zip};
use crate::league::{SOUND, row};
use crate::marks::{pages, sheet};
use tabletop_checks::sandbox::{Ran, Sandbox};

const UPDATE: &str = "--no-sandbox --with random,greedy --json --out out --update";

/// A sound bot, which notes each of its starts in a file of this name.
fn noting(marble: &Sandbox, name: &str) -> Vec<u8> {
    format!("#!/bin/sh\necho >>'{}'\n{SOUND}", marble.path(name).display()).into()
}

fn league(marble: &Sandbox, files: Files, flags: &str) -> Ran {
    marble.write("export.zip", zip(files));
    marble.run(&format!("league export.zip {flags}"))
}

#[test]
fn only_new_and_changed_hand_ins_are_marked_and_nothing_is_lost() {
    let marble = marble();
    let [ada, bo, cy] = ["ada", "bo", "cy"].map(|name| noting(&marble, name));
    let first: Files = &[
        ("ada_101_501_bot.sh", &ada),
        ("bo_102_502_bot.sh", b"#!/bin/false"),
        ("di_104_504_bot.sh", &cy),
    ];
    let second: Files = &[
        ("ada_101_501_bot.sh", &ada),
        ("bo_LATE_102_601_bot-1.sh", &bo),
        ("cy_LATE_103_602_bot.sh", &cy),
        first[2],
    ];
    league(&marble, first, UPDATE).ends(1, &["holds no league to update"]);
    league(&marble, first, &format!("{FLAGS} --out out")).ok();
    let files = [
        "marks.csv",
        "games.jsonl",
        "report.html",
        "entries/bo/index.html",
        "entries/bo/forfeit-1.txt",
    ];
    let before = files.map(|file| marble.read(&format!("out/{file}")));
    let stored =
        || marble.path("out/entries/ada/marks.json").metadata().unwrap().modified().unwrap();
    let (old, marked) = (sheet(&marble, "out"), stored());
    assert_eq!(old["bo"]["mark"], "0");

    league(&marble, second, &format!("{FLAGS} --out out")).ends(1, &["has changed", "--update"]);
    let updated =
        league(&marble, second, UPDATE).ends(0, &["New: cy.", "Changed: bo.", "earlier/1"]).json();
    assert_eq!(updated, league(&marble, second, &format!("{FLAGS} --out afresh")).json());
    assert_eq!(sheet(&marble, "out"), sheet(&marble, "afresh"));
    assert_eq!((&sheet(&marble, "out")["ada"], stored()), (&old["ada"], marked));
    assert_eq!(files.map(|file| marble.read(&format!("out/earlier/1/{file}"))), before);
    assert!(!marble.path("out/entries/bo/forfeit-1.txt").exists());

    let starts = marble.read("bo");
    assert_eq!(league(&marble, second, UPDATE).json(), updated);
    assert!(marble.read("bo") == starts && !marble.path("out/earlier/2").exists());
}

#[test]
fn an_export_of_only_the_late_ones_leaves_the_others_their_marks() {
    let marble = marble();
    let bot = &*noting(&marble, "starts");
    let all: Files = &[
        ("Kim Lee_7_assignsubmission_file/bot.sh", b"#!/bin/false"),
        ("Ada_1_assignsubmission_file/bot.sh", bot),
        ("Bo_2_assignsubmission_file/bot.sh", bot),
        ("Kim Lee_3_assignsubmission_file/bot.sh", bot),
    ];
    league(&marble, &all[..3], &format!("{FLAGS} --out out")).ok();
    let old = sheet(&marble, "out");
    let standings = league(&marble, &all[3..], UPDATE).ends(0, &["keep their marks"]).json();
    let ada = row(&standings, "Ada_1_assignsubmission_file");
    assert!(
        ada["rating"].is_null()
            && ada["withdrawn"] == false
            && ada["mark"].as_u64() == old["Ada"]["mark"].parse().ok()
    );
    assert_eq!(row(&standings, "Kim Lee_7_assignsubmission_file")["mark"], 0);
    assert_eq!(row(&standings, "Kim Lee_3_assignsubmission_file")["mark"], ada["mark"]);
    assert_eq!(pages(&marble).len(), 4);

    let whole = league(&marble, all, UPDATE).json();
    assert_eq!(whole, league(&marble, all, &format!("{FLAGS} --out afresh")).json());
}

#[test]
fn an_update_changes_no_setting() {
    let marble = marble();
    let bot = &*noting(&marble, "starts");
    let files: Files = &[("a.sh", bot), ("b.sh", bot)];
    league(&marble, files, &format!("{FLAGS} --out out")).ok();
    league(&marble, files, &format!("{UPDATE} --seed 2")).ends(1, &["its seed is 1, not 2"]);
    league(&marble, files, &UPDATE.replace(",greedy", "")).ends(1, &["\"greedy\" is missing now"]);
}

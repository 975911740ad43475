//! What a student is given.
#![cfg(unix)]

use crate::league::{bot, class};
use base64::prelude::{BASE64_STANDARD, Engine};
use std::fs;

const SEED: &str = "987654321012";

#[test]
fn it_names_no_classmate_and_holds_no_seed() {
    let flaky =
        bot(r#"case $line in *'3,"rules"'*) echo 'IndexError: at line 7' >&2; exit 3;; esac"#);
    let marble = class(&[("Kim Lee", &flaky), ("crash", "echo oops >&2; exit 3")]);
    let ran = marble.run(&format!(
        "league bots --no-sandbox --seed {SEED} --with random,greedy --games 64 --out out"
    ));
    assert_eq!(ran.err.matches("run with your rights").count(), 1);
    let page = marble.read("out/entries/Kim_Lee/index.html");
    for part in [
        "Marble Master: feedback for Kim Lee",
        "Your mark is",
        "Kim Lee.sh",
        ">greedy<",
        ">Gambler<",
        "<pre>IndexError: at line 7",
        "Your bot failed here.",
        "Round 2 begins.",
        "<b>Kim-Lee</b> picks slot",
        "You chose",
    ] {
        assert!(page.contains(part), "{part} in {page}");
    }
    assert!(!page.contains("Carl") && !page.contains(".jsonl") && !page.contains("<script"));
    let mut has_met_a_classmate = false;
    for file in
        fs::read_dir(marble.path("out/entries/Kim_Lee")).unwrap().map(|file| file.unwrap().path())
    {
        let text = fs::read_to_string(&file).unwrap();
        let secrets = ["=Al", "Bo>", "Bo&gt;", "Zoë", "crash", "oops", SEED];
        assert!(secrets.iter().all(|secret| !text.contains(secret)), "{text}");
        has_met_a_classmate |= text.contains("classmate");
        if file.extension().unwrap() == "jsonl" {
            marble.run(&format!("replay {}", file.display())).ok();
        }
    }
    assert!(has_met_a_classmate);
}

#[test]
fn its_command_repeats_a_crash_that_needs_an_earlier_game() {
    let forgets =
        bot(r#"case $line in '{"end"'*) ended=1;; '{"decide"'*) [ -z "$ended" ] || exit 7;; esac"#);
    let marble = class(&[("forgets", &forgets)]);
    marble.run("league bots --no-sandbox --with random --games 4 --out out").ok();
    let page = marble.read("out/entries/forgets/index.html");
    let between =
        |before: &str, after: &str| page.split_once(before).unwrap().1.split_once(after).unwrap().0;
    let input = BASE64_STANDARD.decode(between(";base64,", "\"")).unwrap();
    marble.write(&format!("bots/{}", between("download=\"", "\"")), input);
    let command = between("there:</p><pre>", "</pre>").replace("&lt;", "<");
    marble.run_script(&format!("cd bots && chmod +x * && {command}")).ends(7, &[]);
}

#[test]
fn a_bot_that_is_too_slow_for_its_trial_is_told_so() {
    let marble = class(&[("slow", "sleep 60")]);
    marble
        .run("league bots --no-sandbox --with random --games 4 --bot-start-timeout 1 --out out")
        .ok();
    let page = marble.read("out/entries/slow/index.html");
    assert!(
        page.contains("failed its trial games: it did not read its input and answer within"),
        "{page}"
    );
    assert!(page.contains("Your mark is <b>0</b>") && !page.contains("forfeited"), "{page}");
}

//! Whose fault a failure is: one bot's, or the machine's and so nobody's.
#![cfg(target_os = "linux")]

use crate::hand_ins::{marble, outcome, script};
use crate::league::{SOUND, row};
use std::os::unix::fs::PermissionsExt;
use tabletop_checks::sandbox::{Running, Sandbox, wait_until};

const LEAGUE: &str = "league bots --with random,greedy --games 16 --seed 1 --json --out out";

/// Two sound bots, and these others, which begin with a command of their own.
fn class(others: &[(&str, &str)]) -> Sandbox {
    let marble = marble();
    for (name, first) in [("al", ""), ("bo", "")].iter().chain(others) {
        marble.write(
            &format!("bots/{name}.sh"),
            format!("#!/bin/sh\necho 1 >notes || exit 1\n{first}\n{SOUND}"),
        );
    }
    marble.write("tmp/.keep", "");
    marble
}

#[test]
#[ignore = "it needs Python and Landlock"]
fn passing_a_limit_is_a_fault_of_its_own() {
    let marble = class(&[
        ("files", "head -c 60M /dev/zero >a; head -c 60M /dev/zero >b"),
        (
            "memory",
            "for n in 1 2; do python3 -c 'import time; a = b\"1\" * (600 << 20); time.sleep(99)' & done; wait",
        ),
        ("processes", "for n in $(seq 200); do sleep 99 & done"),
    ]);
    let passed = "passed the sandbox's limit of";
    assert_eq!(
        outcome(&marble.run(&format!("{LEAGUE} --bot-start-timeout 60")).json()),
        [
            "al",
            "bo",
            &format!("files: {passed} 100 MiB of space for files (in its trial games)"),
            &format!("memory: {passed} 1 GiB of memory (in its trial games)"),
            &format!("processes: {passed} 128 processes and threads (in its trial games)"),
        ]
    );
}

#[test]
fn students_files_are_private_and_do_not_outlast_an_interruption() {
    let marble = class(&[]);
    let mut league =
        marble.command("league bots --no-sandbox --with random,greedy --games 1000000 --out out");
    league.env("TMPDIR", marble.path("tmp"));
    std::fs::remove_file(marble.path("tmp/.keep")).unwrap();
    let (running, left) =
        (Running::new(league), || marble.path("tmp").read_dir().unwrap().flatten());
    wait_until("some games", || {
        marble.path("out/games.jsonl").metadata().is_ok_and(|file| file.len() > 0)
    });
    let modes = Vec::from_iter(
        left().map(|folder| folder.metadata().unwrap().permissions().mode() & 0o777),
    );
    assert!(!modes.is_empty() && modes.iter().all(|&mode| mode == 0o700), "{modes:?}");
    running.signal(2).ends(130, &[]);
    assert_eq!(left().count(), 0);
}

#[test]
fn a_placeholder_for_an_interpreter_gives_no_lasting_verdict() {
    let marble = class(&[]);
    marble.write("bots/kim.py", script());
    let league = |python: &str| {
        marble.write("bin/python3", format!("#!/bin/sh\n{python}"));
        marble.run_script(&format!(
            "chmod +x bin/*; PATH=$PWD/bin:$PATH \"$0\" {LEAGUE} --no-sandbox"
        ))
    };
    let first = league("echo 'Python was not found' >&2; exit 9")
        .ends(0, &["install it and run this again"])
        .json();
    assert!(
        row(&first, "kim")["faults"][0]
            .as_str()
            .unwrap()
            .contains("python3 does not work on this machine")
    );
    assert_eq!(row(&league("exec sh \"$1\"").json(), "kim")["games"], 16);
}

#[test]
fn a_huge_roster_is_refused_before_it_is_all_read() {
    let marble = marble();
    marble.write(
        "class.csv",
        (0..40_000).map(|row| format!("b{row},sh b\n")).collect::<String>() + "last row",
    );
    marble.run("league class.csv --check --no-sandbox").ends(1, &["1000"]);
}

/// `.ci/full` runs these. They mount a small temporary folder, which needs user namespaces.
mod on_a_small_disk {
    use super::*;

    fn league(marble: &Sandbox, size: &str) -> tabletop_checks::sandbox::Ran {
        let inside = format!(
            "mount -t tmpfs -o size={size} none tmp && TMPDIR=$PWD/tmp \"$0\" {LEAGUE} --threads 4"
        );
        marble.run_script(&format!("unshare -Urm sh -c '{inside}' \"$0\""))
    }

    #[test]
    #[ignore = "it needs Landlock and user namespaces"]
    fn only_the_bot_that_fills_it_loses() {
        let marble = class(&[
            ("a-filler", "cat /dev/zero >big"),
            ("cy", "sleep 0.1; echo 1 >more || exit 1"),
        ]);
        let told = outcome(&league(&marble, "20m").json());
        assert_eq!(
            told,
            [
                "a-filler: used up the machine's space for files (in its trial games)",
                "al",
                "bo",
                "cy"
            ]
        );
    }

    #[test]
    #[ignore = "it needs Landlock and user namespaces"]
    fn nobody_loses_if_the_export_does_not_fit() {
        let marble = class(&[]);
        marble.write(
            "bots/cy.zip",
            crate::hand_ins::zip(&[("bot.sh", &script()), ("data", &[0; 3 << 20])]),
        );
        league(&marble, "2m").ends(1, &["No space left"]);
        assert!(!marble.path("out/trials.json").exists());
        assert_eq!(outcome(&league(&marble, "90m").json()), ["al", "bo", "cy"]);
    }
}

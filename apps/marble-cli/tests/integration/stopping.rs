//! Signals, and outputs that are stuck, full or in the way.
#![cfg(unix)]

use tabletop_checks::sandbox::{Running, Sandbox};

#[cfg(target_os = "linux")]
const HANGUP: i32 = 1;
#[cfg(target_os = "linux")]
const CTRL_C: i32 = 2;
const TERMINATE: i32 = 15;

fn marble() -> Sandbox {
    Sandbox::new(env!("CARGO_BIN_EXE_marble"))
}

#[test]
fn a_signal_ends_a_sim_in_the_middle_of_an_endless_game() {
    let marble = marble();
    let seats = "--seats expert,expert,expert,expert";
    let running = marble.start(&format!("sim {seats} --goal 100000 --max-rounds 100000"));
    running.wait_for("Seed");
    assert_eq!(running.signal(TERMINATE).signal, Some(TERMINATE));
}

#[cfg(target_os = "linux")]
#[test]
fn a_signal_ends_a_run_whose_record_or_output_nobody_reads() {
    // Descriptor 3 holds the pipe open and never reads it, and `dd` fills it.
    let full = "exec 3<>pipe; dd if=/dev/zero of=pipe oflag=nonblock 2>/dev/null; exec $0";
    for run in [
        format!("{full} --games 100000000 --json --record pipe >/dev/null"),
        format!("{full} --games 100000000 >pipe"),
        format!("{full} sim --json --games 9 2>pipe"),
        "exec $0 --record pipe".into(),
    ] {
        let marble = marble();
        let running = Running::new(marble.script(&format!("mkfifo pipe; {run}")));
        running.wait_until_it_catches(TERMINATE);
        running.wait_until_it_sleeps();
        assert_eq!(running.signal(TERMINATE).signal, Some(TERMINATE), "{run}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn ignored_signals_stay_ignored() {
    let marble = marble();
    let mut running = Running::new(marble.script("trap '' HUP INT; exec $0 play --seed 5"));
    running.wait_for("Anny, ");
    running.send(HANGUP);
    running.send(CTRL_C);
    running.type_in("auto\n".repeat(200));
    assert!(running.finish().ok().contains("Game over"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_command_with_nothing_to_save_ends_by_the_signal_too() {
    let marble = marble();
    let running = marble.start("replay -");
    running.wait_until_it_catches(TERMINATE);
    assert_eq!(running.signal(TERMINATE).signal, Some(TERMINATE));
}

#[test]
fn a_record_cannot_also_be_the_output() {
    let marble = marble();
    marble.run("--seed 1 --record game").ok();
    let record = marble.read("game");
    for script in ["$0 --record new >new", "$0 --resume game >>game", "$0 replay game >>./game"] {
        marble.run_script(script).ends(2, &["the output is redirected"]);
    }
    assert_eq!((marble.read("game"), marble.read("new")), (record, String::new()));
}

#[cfg(target_os = "linux")]
#[test]
fn output_that_cannot_be_written_is_a_failure() {
    for arguments in ["--help", "--version", "help sim", "rules", "--seed 1"] {
        marble().run_script(&format!("$0 {arguments} >/dev/full")).ends(1, &["cannot write"]);
    }
}

#[test]
fn control_codes_in_a_word_are_spelled_out_in_any_message() {
    for arguments in ["--seed 'W'", "'--W'", "replay 'W'", "--seats 'W,a,b,c'", "--record 'W/x'"] {
        let err = marble()
            .run(&format!("--color always {}", arguments.replace('W', "\x1b[2J\u{202e}")))
            .err;
        assert!(err.contains(r"\u{202e}") && !err.contains(['\x1b', '\u{202e}']), "{err}");
    }
}

//! What an outside bot may get away with, and what it is told when it may not.
#![cfg(unix)]

use std::{fs, os::unix::fs::PermissionsExt};
use tabletop_checks::sandbox::{Ran, Sandbox};

const SEATS: &str = "--seed 1 --json --seats m,random,random,random";

/// A bot that plays the first legal move. `habits` may redefine its functions.
fn with_bot(habits: &str) -> Sandbox {
    let marble = Sandbox::new(env!("CARGO_BIN_EXE_marble"));
    let script = format!(
        r#"on_start() {{ :; }}; on_end() {{ :; }}; on_close() {{ :; }}; answer() {{ echo "$move"; }}
        {habits}
        games=0; moves=0
        while read -r line; do case $line in
            '{{"start"'*) games=$((games + 1)); on_start;;
            '{{"end"'*) on_end;;
            '{{"decide"'*) moves=$((moves + 1)); line=${{line#*'"legal":['}}; move="${{line%%'}}'*}}}}"; answer;;
        esac; done; on_close"#
    );
    marble.write("bot", script);
    marble
}

fn run(command: &str, habits: &str) -> Ran {
    with_bot(habits).run(&format!("{command} {SEATS} --bot 'm=sh bot'"))
}

#[test]
fn shell_syntax_is_refused_before_anything_starts() {
    let marble = with_bot("");
    let source = marble.read("bot");
    for command in ["tee seen | sh bot", "sh bot >seen", "touch seen; sh bot", "sh $(echo bot)"] {
        marble.run(&format!("{SEATS} --bot 'm={command}'")).ends(2, &["sh -c"]);
    }
    assert_eq!((marble.files(), marble.read("bot")), (vec!["bot".into()], source));
    marble.run(&format!(r#"{SEATS} --bot 'm=sh -c "tee seen | sh bot"'"#)).ok();
    assert!(marble.read("seen").starts_with(r#"{"start""#));
}

#[test]
fn a_name_that_a_release_allowed_still_seats_the_outside_bot() {
    let marble = with_bot("");
    let as_careless = format!("{} --bot 'careless=sh bot'", SEATS.replace(" m,", " careless,"));
    assert_eq!(marble.run(&as_careless).ok(), run("", "").ok());
    marble.run(&format!("{as_careless} --bot Careless=x")).ends(2, &["taken"]);
}

#[test]
fn harmless_habits_change_nothing() {
    const SIM: &str = "sim --games 3 --threads 1";
    let plain = run(SIM, "").ok();
    for habits in [
        r"printf '\357\273\277'",
        r"printf '\357'; sleep 0.1; printf '\273\277\r\n'",
        r#"answer() { echo "$move"; sleep 0.01; echo; }"#,
        r#"answer() { printf '\n \r\n%s\r\n\n' "$move"; }; on_start() { echo; }; on_end() { echo; }"#,
        "on_close() { echo 'EOFError' >&2; exit 1; }",
        "on_close() { sleep 600; }",
    ] {
        assert_eq!(run(SIM, habits).ok(), plain, "{habits}");
    }
}

#[test]
fn an_answer_that_is_no_move_is_explained() {
    for (habits, why) in [
        (r#"answer() { echo '{"pick":0,"why":"first"}'; }"#, "exactly one key, and this has 2"),
        (r#"answer() { echo "{'pick': 0}"; }"#, "double quotes"),
        ("answer() { echo 3; }", "a move is a JSON object"),
        (r"answer() { printf '\033[2J\342\200\256\n'; }", r"`\u{1b}[2J\u{202e}`"),
        (r#"answer() { printf '%s\n' '{"\u001b":0}'; }"#, r"unknown variant `\u{1b}`"),
        (r#"answer() { [ $moves = 1 ] && echo "$move"; }"#, "flush"),
    ] {
        let ran = run("play --bot-timeout 1", habits).ends(1, &[why]);
        assert!(!ran.err.contains(['\x1b', '\u{202e}']), "{}", ran.err);
    }
}

#[test]
fn an_exit_is_seen_while_a_child_keeps_the_output_open() {
    run("play --bot-timeout 600", "sleep 600 & read -r line; exit 3").ends(1, &["status: 3"]);
}

#[test]
fn a_program_that_cannot_start_is_told_why() {
    for (content, mode, command, why) in [
        ("#!/bin/sh\r\n", 0o755, "./it", "CRLF"),
        ("#!/usr/bin/env sh\r\n", 0o755, "./it", "CRLF"),
        ("#!/bin/sh\n", 0o755, "it", "write ./it"),
        ("#!/bin/sh\n", 0o644, "./it", "chmod +x ./it"),
        ("#!/no/python\n", 0o755, "./it", "missing: #!/no/python"),
        ("import json\n", 0o755, "./it", "does not begin with #!"),
        ("\u{feff}#!/bin/sh\n", 0o755, "./it", "byte-order mark"),
        ("", 0o755, "./", "it is a folder"),
        ("", 0o755, "no\x1b\u{202e}", r"no\u{1b}\u{202e}: it is not on the PATH"),
    ] {
        let marble = with_bot("");
        marble.write("it", content);
        fs::set_permissions(marble.path("it"), fs::Permissions::from_mode(mode)).unwrap();
        marble.run(&format!("{SEATS} --bot m={command}")).ends(1, &["could not be started", why]);
    }
}

#[test]
fn stray_output_is_named_with_its_game() {
    for (habits, game) in [
        (r#"answer() { echo "$move"; sleep 0.05; echo '{"pick":3}'; }"#, 1),
        (r#"answer() { echo thinking; sleep 0.05; echo "$move"; }"#, 1),
        (r#"on_start() { echo '{"pick":3}'; }"#, 1),
        (r#"on_start() { [ $games = 2 ] && echo hello; }"#, 2),
        ("on_close() { echo bye; }", 3),
    ] {
        let ran = run("sim --games 3 --threads 1", habits);
        ran.ends(1, &["not asked for", &format!("game {game}: ")]);
    }
    // A line between two games is put down to whichever is being played when it arrives.
    for habits in ["on_end() { echo gg; }", "on_end() { sleep 0.1; echo gg; }"] {
        run("sim --games 3 --threads 1", habits).ends(1, &["not asked for: `gg"]);
    }
}

#[test]
fn a_crash_between_games_names_the_right_one() {
    for (options, habits, blamed) in [
        ("--threads 1", "on_end() { exit 3; }", "game 1: the bot \"m\" at seat 0"),
        ("--threads 3", "on_end() { exit 3; }", "game 1: "),
        ("--threads 1", "on_end() { exit 0; }", "game 1: "),
        ("--threads 1", "on_end() { [ $games = 6 ] && exit 3; }", "game 6: "),
        ("--threads 1", "on_start() { [ $games = 3 ] && exit 3; }", "game 3: "),
        (
            "--threads 1 --rotate",
            "on_end() { [ $games = 3 ] && sleep 0.3 && exit 3; }",
            "game 3: the bot \"m\" at seat 2",
        ),
    ] {
        run(&format!("sim --games 6 {options}"), habits).ends(1, &[blamed, "exited"]);
    }
}

/// Its first answer ends the run, so that no later move depends on how busy the machine is.
#[test]
fn start_up_is_not_charged_to_a_move() {
    let habits = "sleep 0.1; on_start() { sleep 0.1; }; answer() { echo late; }";
    run("play --bot-timeout 0.05 --bot-start-timeout 100", habits).ends(1, &["sent `late`"]);
}

/// `stty tostop` stops only the processes in the terminal's own session.
#[cfg(target_os = "linux")]
#[test]
fn a_bot_has_a_session_of_its_own() {
    run("play", r#"set -- $(cat /proc/$$/stat); [ "$6" = $$ ] || exit 3"#).ok();
}

#[test]
fn a_failed_sim_prints_the_results_of_the_games_before() {
    let failed = run("sim --games 9 --threads 1", "on_end() { [ $games = 5 ] && exit 3; }");
    assert_eq!(failed.ends(1, &["game 5: "]).out, run("sim --games 4", "").ok());
}

#[test]
fn play_shows_a_crash_after_the_last_move() {
    run("play", "on_end() { exit 3; }").ends(1, &["game 1: ", "status: 3"]);
}

//! The cases for porters, `check-port` and `replay --rounds-csv`. Both programs' tests include this.

use std::fs;
use tabletop_checks::sandbox::Sandbox;

#[test]
fn each_case_has_the_rows_that_replay_gives() {
    let program = Sandbox::new(crate::PROGRAM);
    let game = std::path::Path::new(crate::PROGRAM).file_stem().unwrap();
    let files = fs::read_dir(std::path::Path::new("../../data/cases").join(game)).unwrap();
    for record in
        files.map(|file| file.unwrap().path()).filter(|path| path.extension().unwrap() == "jsonl")
    {
        let rows = program.typing("replay - --rounds-csv -", fs::read(&record).unwrap()).ok();
        assert_eq!(rows, fs::read_to_string(record.with_extension("csv")).unwrap(), "{record:?}");
    }
}

#[test]
fn a_record_gives_the_rows_of_its_simulation() {
    let program = Sandbox::new(crate::PROGRAM);
    let table =
        format!("--seed 5 --game-number 3 --seats greedy{}", ",random".repeat(crate::SEATS - 1));
    program.run(&format!("sim {table} --games 1 --rounds-csv sim.csv")).ok();
    program.run(&format!("play {table} --record game.jsonl")).ok();
    program.run("replay game.jsonl --rounds-csv replay.csv").ok();
    assert_eq!(program.read("replay.csv"), program.read("sim.csv"));
    program.run("replay game.jsonl --rounds-csv game.jsonl").ends(1, &["has other content"]);
    program.run("replay game.jsonl --rounds-csv - --game-number 9").ends(2, &["no game 9"]);
}

/// Checks a port that is this program's own `replay`, followed by a shell `filter`.
#[cfg(unix)]
fn check_port(filter: &str) -> tabletop_checks::sandbox::Ran {
    let program = Sandbox::new(crate::PROGRAM);
    let game = std::path::Path::new(crate::PROGRAM).file_stem().unwrap();
    let cases = std::path::Path::new("../../data/cases").join(game).canonicalize().unwrap();
    program.write("port", format!("'{}' replay \"$1\" --rounds-csv - | {filter}", crate::PROGRAM));
    program.run(&format!("check-port '{}' 'sh port'", cases.display()))
}

#[cfg(unix)]
#[test]
fn a_right_port_passes_whatever_its_line_ends() {
    for filter in ["cat", r#"awk '{ printf "%s\r\n", $0 }'"#, "tail -n +2", r"tr '\n' '\r'"] {
        assert!(check_port(filter).ok().contains("The port passes all"), "{filter}");
    }
}

#[cfg(unix)]
#[test]
fn a_wrong_port_is_told_the_case_the_round_and_the_column() {
    for (filter, told) in [
        (
            "sed -E 's/(win|loss|draw)$//'",
            "the-last-round-ends-in-a-draw: round 2, seat 0: column result is empty, and should be `draw`",
        ),
        ("sed 's/^,1,2,/,1,3,/'", "round 2, seat 0: column round is `3`, and should be `2`"),
        ("sed 's/,[a-z]*$//'", "the heading: column result is missing"),
        ("sed '$d'", "it printed no row"),
        ("sed '$p'", "it printed a row too many"),
        ("cat; exit 3", "it ended with exit status: 3"),
        ("yes", "printed more than 16 MiB"),
        // These look for the answer.
        ("cat \"${1%.jsonl}.csv\"", "it printed no row"),
        ("(grep -q result \"$1\" && cat)", "it printed no row"),
    ] {
        let out = check_port(filter).ends(1, &["failed"]).out;
        assert!(out.contains(told) && !out.contains("ok      the-last-round"), "{filter}: {out}");
    }
}

#[cfg(unix)]
#[test]
fn a_check_of_a_port_cannot_pass_on_nothing_or_hang() {
    let program = Sandbox::new(crate::PROGRAM);
    program.write("cases/notes.txt", "");
    program.run("check-port cases true").ends(1, &["has no record"]);
    program
        .run(&format!(
            "play --seed 1 --seats random{} --record cases/a.jsonl",
            ",random".repeat(crate::SEATS - 1)
        ))
        .ok();
    program.run("check-port cases no-such-port").ends(1, &["could not be started"]);
    let out = program
        .run("check-port --timeout 0.2 cases sh -c 'sleep 100'")
        .ends(1, &["1 of 1 case"])
        .out;
    assert!(out.contains("did not end within"), "{out}");
    program.run(&format!("check-port cases '{}' replay --rounds-csv -", crate::PROGRAM)).ok();
}

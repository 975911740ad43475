//! The cases for porters, and `replay --rounds-csv`. Both programs' tests include this.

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

//! Today's program against the output and files of release 0.1.0.

use tabletop_checks::{data, sandbox::Sandbox};

fn released(name: &str) -> String {
    std::fs::read_to_string(data(&format!("release-0.1.0/{name}"))).unwrap()
}

/// The program, in a folder that has copies of these files from one folder of the release's.
fn marble_with(folder: &str, names: &[&str]) -> Sandbox {
    let marble = Sandbox::new(env!("CARGO_BIN_EXE_marble"));
    names.iter().for_each(|name| marble.write(name, released(&format!("{folder}/{name}"))));
    marble
}

#[test]
fn seeds_give_the_released_output() {
    for line in released("marble/seeds.txt").lines() {
        let (name, arguments) = line.split_once(' ').unwrap();
        let output = marble_with("marble", &[]).run(arguments).ok();
        assert_eq!(output, released(&format!("marble/{name}")), "{arguments}");
    }
}

#[test]
fn released_records_replay() {
    for name in ["finished", "unfinished", "series", "person"] {
        let record = format!("{name}.jsonl");
        let results =
            marble_with("marble", &[&record]).run(&format!("replay {record} --json")).ok();
        assert_eq!(results, released(&format!("marble/{name}.results.jsonl")), "{name}");
    }
    let transcript = marble_with("marble", &["finished.jsonl"]).run("replay finished.jsonl").ok();
    assert_eq!(transcript, released("marble/finished.txt"));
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

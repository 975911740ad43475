//! The cases in `data/cases` against ports of the games that share no code with the engines. A right
//! port passes them all, and each typical mistake is caught by the case that is named for its rule.

mod marble;
mod wgg;

use serde_json::Value;
use std::fs;

/// A row for each seat in each round, without the columns that only a simulation fills, and the
/// winner if the game is over. A draw is `null`.
type Account = (Vec<String>, Option<Value>);

/// It gives `None` if the record does not fit its idea of the rules.
type Port = fn(&mut Record, &str) -> Option<Account>;

struct Record {
    header: Value,
    moves: std::vec::IntoIter<Value>,
}

impl Record {
    /// The next move, which must be of this kind.
    fn next<T: serde::de::DeserializeOwned>(&mut self, kind: &str) -> Option<T> {
        serde_json::from_value(self.moves.next()?.get(kind)?.clone()).ok()
    }

    fn has_more(&self) -> bool {
        self.moves.len() > 0
    }
}

/// The names of the cases that a port with this `mistake` fails.
fn failed_cases(game: &str, port: Port, mistake: &str) -> Vec<String> {
    let files = fs::read_dir(format!("../../../data/cases/{game}"))
        .unwrap()
        .map(|file| file.unwrap().path());
    let records: Vec<_> = files.filter(|path| path.extension().unwrap() == "jsonl").collect();
    assert!(records.len() > 10);
    let fails = |path: &&std::path::PathBuf| {
        let text = fs::read_to_string(path).unwrap();
        let mut lines: Vec<Value> = text.lines().map(|line| line.parse().unwrap()).collect();
        lines.pop_if(|line| line.get("result").is_some());
        let sheet = fs::read_to_string(path.with_extension("csv")).unwrap();
        let own_cells = |row: &str| {
            let cells: Vec<_> = row.split(',').collect();
            [&cells[2..3], &cells[4..cells.len() - 2]].concat().join(",")
        };
        let winner = sheet.lines().find(|row| row.ends_with(",win"));
        let winner = winner.map(|row| row.split(',').nth(4).unwrap().parse().unwrap());
        let result = winner.or(sheet.contains(",draw\n").then_some(Value::Null));
        let mut record = Record { header: lines.remove(0), moves: lines.into_iter() };
        port(&mut record, mistake) != Some((sheet.lines().skip(1).map(own_cells).collect(), result))
    };
    records
        .iter()
        .filter(fails)
        .map(|path| path.file_stem().unwrap().to_str().unwrap().into())
        .collect()
}

fn check(game: &str, port: Port, mistakes: &[(&str, &str)]) {
    assert_eq!(failed_cases(game, port, "none"), [""; 0]);
    for (mistake, case) in mistakes {
        let failed = failed_cases(game, port, mistake);
        assert!(failed.contains(&case.to_string()), "{mistake} fails only {failed:?}");
    }
}

#[test]
fn the_cases_catch_each_mistake_in_a_port_of_marble_master() {
    check("marble", marble::play, &marble::MISTAKES);
}

#[test]
fn the_cases_catch_each_mistake_in_a_port_of_war_of_greek_gods() {
    check("wgg", wgg::play, &wgg::MISTAKES);
}

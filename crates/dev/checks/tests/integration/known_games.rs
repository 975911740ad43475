//! Games with known answers, and the seeds and formats that every release must keep.
//!
//! The files under `format-1` were written by the first release. Never change them.

use marble_core::MarbleMaster;
use serde_json::Value;
use std::fs::read_to_string;
use tabletop::record::{Fault, Header, Reader, RecordError, Recordable};
use tabletop::{Decider, Log, RandomBot, Table};
use tabletop_checks::data;
use wgg_core::WarOfGods;

fn replay<G: Recordable>(text: impl AsRef<[u8]>) -> Result<Vec<(Header<G>, Value)>, RecordError> {
    let summary = |log: &Log<G>| serde_json::to_value(log.last_position().summary()).unwrap();
    Reader::new(text.as_ref())
        .map(|log| log.map(|log| (log.header().clone(), summary(&log))))
        .collect()
}

fn assert_replays<G: Recordable>(name: &str) {
    let [record, expected] = ["jsonl", "expected.jsonl"]
        .map(|end| read_to_string(data(&format!("{name}.{end}"))).unwrap());
    let expected: Vec<Value> =
        expected.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let reordered = |line: &str| serde_json::from_str::<Value>(line).unwrap().to_string() + "\n";
    for text in [
        record.clone(),
        format!("\u{feff}{}", record.replace('\n', "\r\n \r\n")),
        record.replace('\n', "\r"),
        record.lines().map(reordered).collect(),
        record.replace(r#"{"format""#, r#"{"comment":{"result":[1]},"format""#),
        record.trim_end().into(),
        record.clone() + r#"{"format":1,"ga"#,
    ] {
        assert_eq!(
            replay::<G>(text).unwrap().into_iter().map(|(_, summary)| summary).collect::<Vec<_>>(),
            expected,
            "{name}"
        );
    }
}

#[test]
fn records_replay_to_their_results_however_they_were_saved() {
    for name in ["original", "tie-falls-back", "format-1/marble"] {
        assert_replays::<MarbleMaster>(name);
    }
    for name in ["sample", "format-1/wgg"] {
        assert_replays::<WarOfGods>(name);
    }
}

fn assert_seeds_give<G: Recordable>(name: &str, greedy: impl Decider<G> + Copy + 'static) {
    let (record, mut written) = (read_to_string(data(name)).unwrap(), String::new());
    for (header, _) in replay::<G>(&record).unwrap() {
        let bot = |name: &String| -> Box<dyn Decider<G>> {
            if name == "greedy" { Box::new(greedy) } else { Box::new(RandomBot) }
        };
        let mut bots: Vec<_> = header.seats.iter().flatten().map(bot).collect();
        let mut table =
            Table::numbered(header.game.clone(), header.seed.unwrap(), header.game_number);
        let mut log = Log::new(header);
        table.play_watched(&mut bots, &mut log).unwrap();
        written += &log.record();
    }
    assert_eq!(written, record);
}

#[test]
fn seeds_give_their_stored_playthroughs() {
    assert_seeds_give("format-1/marble.jsonl", marble_bots::Greedy);
    assert_seeds_give("format-1/wgg.jsonl", wgg_bots::Greedy);
}

#[test]
fn saved_tables_of_format_1_play_on() {
    fn finish<G: Recordable + serde::de::DeserializeOwned>(game: &str) {
        let saved = read_to_string(data(&format!("format-1/{game}-table.json"))).unwrap();
        let mut table: Table<G> = serde_json::from_str(&saved).unwrap();
        table.play(&mut vec![RandomBot; G::SEATS]).unwrap();
        let games =
            replay::<G>(read_to_string(data(&format!("format-1/{game}.jsonl"))).unwrap()).unwrap();
        assert_eq!(serde_json::to_value(table.game().summary()).unwrap(), games[0].1);
    }
    finish::<MarbleMaster>("marble");
    finish::<WarOfGods>("wgg");
}

#[test]
fn a_bad_record_names_its_line_and_reason() {
    let header = r#"{"format":1,"game":"marble"}"#;
    let dealt = format!("{header}\n\n{}\n", r#"{"roles":["ordinary","seer","master","gambler"]}"#);
    for (text, message) in [
        ("".into(), "line 1: the record is empty"),
        (r#"{"pick":1}"#.into(), "line 1: bad header: a record begins"),
        (r#"{"format":2,"game":7}"#.into(), "line 1: the record is in format 2"),
        (r#"{"format":1,"game":"wgg"}"#.into(), "line 1: this is a record of the game \"wgg\""),
        (
            r#"{"format":1,"game":"marble","rules":{"gaol":5}}"#.into(),
            "line 1: bad header: unknown field `gaol`",
        ),
        (
            r#"{"format":1,"game":"marble","seats":["human"]}"#.into(),
            "\"seats\" must have 4 entries",
        ),
        (format!("{dealt}{{\"place\":\n"), "line 4: bad JSON"),
        (format!("{dealt}[1]"), "line 4: expected a move by seat 2"),
        (format!("{dealt}{{\"pick\":1}}"), "line 4: illegal move: seat 2 must place the cards now"),
        (format!("{dealt}{{\"pick\":7}}"), "line 4: expected a move by seat 2: there is no slot 7"),
        (format!("{dealt}{{\"pick\":1,\"pick\":2}}"), "line 4: expected a move by seat 2"),
        (
            format!("{dealt}{{\"result\":{{\"winner\":1}}}}"),
            "line 4: wrong result: the record says seat 1 won, but the game is not over",
        ),
        (
            format!("{dealt}{{\"result\":{{\"victor\":1}}}}"),
            "line 4: expected a result: missing field `winner`",
        ),
        (format!("{dealt}{}\n", "[".repeat(1_000_000)), "line 4: bad JSON"),
    ] {
        let error = replay::<MarbleMaster>(&text).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
    let sample = read_to_string(data("sample.jsonl")).unwrap();
    let wrong = replay::<WarOfGods>(sample.replace(r#""winner":1"#, r#""winner":0"#)).unwrap_err();
    assert_eq!(
        wrong.to_string(),
        "line 11: wrong result: the record says seat 0 won, but seat 1 won"
    );
    assert_eq!(replay::<WarOfGods>(sample + "{\"send\":0}\n").unwrap_err().line, 12);
}

#[test]
fn a_line_that_never_ends_is_refused() {
    let mut reader = Reader::<MarbleMaster, _>::new(std::io::BufReader::new(std::io::repeat(b' ')));
    assert!(matches!(reader.next().unwrap().map(drop).unwrap_err().fault, Fault::TooLong));
}

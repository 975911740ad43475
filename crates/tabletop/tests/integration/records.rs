//! A record that is refused names the cause.

use marble_core::MarbleMaster;
use tabletop::Log;
use tabletop::record::{Reader, Recordable};
use wgg_core::WarOfGods;

fn read<G: Recordable>(text: &str) -> Result<Log<G>, String> {
    Reader::new(text.as_bytes()).next().unwrap().map_err(|error| error.to_string())
}

fn marble(keys: &str) -> Result<Log<MarbleMaster>, String> {
    read(&format!("{{\"format\":1,\"game\":\"marble\",{keys}}}\n"))
}

fn wgg(cards: &str) -> Result<Log<WarOfGods>, String> {
    read(&format!("{{\"format\":1,\"game\":\"wgg\",\"cards\":[{cards}]}}\n"))
}

fn cards(count: usize) -> String {
    let card = |n| {
        format!(r#"{{"name":"God {n}","description":"","earth":1,"water":1,"air":1,"fire":1}}"#)
    };
    (0..count).map(card).collect::<Vec<_>>().join(",")
}

#[test]
fn json_that_is_not_one_object_to_a_line_is_named() {
    let header = r#"{"format":1,"game":"marble"}"#;
    for (text, line, cause) in [
        ("{\n  \"format\": 1,\n  \"game\": \"marble\"\n}\n".into(), 1, "goes on one line"),
        (format!("{header}\n{{\"roles\": [\n\"seer\"]}}\n"), 2, "goes on one line"),
        (format!("{header}{header}\n"), 1, "a line of its own"),
        (format!("{header},\n"), 1, "a line of its own"),
        ("{\"format\":1,\"seed\":NaN}\n".into(), 1, "\"seed\":NaN}`"),
        (format!("[\n{header}\n]\n"), 1, "must be JSON"),
        ("Zeus|Sky|30|15|40|15\n".into(), 1, "must be JSON"),
    ] {
        let error = read::<MarbleMaster>(&text).unwrap_err();
        assert!(error.starts_with(&format!("line {line}: ")) && error.contains(cause), "{error}");
    }
}

#[test]
fn a_bad_value_in_a_header_names_its_key() {
    for (result, key) in [
        (read(r#"{"format":"1","game":"marble"}"#), "format"),
        (read(r#"{"format":1,"game":7}"#), "game"),
        (marble(r#""seed":"42""#), "seed"),
        (marble(r#""seed":1.2e19"#), "seed"),
        (marble(r#""game_number":-1"#), "game_number"),
        (marble(r#""seats":"human""#), "seats"),
        (marble(r#""names":["A",2,"C","D"]"#), "names[1]"),
        (marble(r#""rules":5"#), "rules"),
        (marble(r#""rules":{"goal":"100"}"#), "rules.goal"),
        (marble(r#""rules":{"\u001b[2J":1}"#), r"rules.\u{1b}[2J"),
    ] {
        let error = result.unwrap_err();
        assert!(error.contains(&format!("at the key \"{key}\"")), "{error}");
    }
    let error = wgg(&(cards(6) + r#",{"name":"X","earth":"1"}"#)).unwrap_err();
    assert!(error.contains("at the key \"cards[6].earth\""), "{error}");
}

#[test]
fn deep_nesting_is_ignored_or_refused_and_never_overflows_the_stack() {
    let deep = "[".repeat(300_000) + &"]".repeat(300_000);
    marble(&format!("\"notes\":{deep}")).unwrap();
    for key in ["names", "rules"] {
        assert!(
            marble(&format!("\"{key}\":{deep}")).unwrap_err().starts_with("line 1: bad header")
        );
    }
    let error = marble(&format!("\"a\":1}}\n{{\"roles\":{deep}")).unwrap_err();
    assert!(error.starts_with("line 2: expected chance's move"), "{error}");
}

#[test]
fn a_deck_is_not_read_past_its_limit() {
    assert_eq!(wgg(&cards(10_000)).unwrap().header().game.starting_deck().cards().len(), 10_000);
    let error = wgg(&(cards(10_001) + ",\"never read\"")).unwrap_err();
    assert!(error.contains("more cards than the limit of 10,000"), "{error}");
}

#[test]
fn a_long_string_is_ignored_or_refused_but_never_shortened() {
    for piece in ["x", "é", "神", r"\u0041", r"\\", r#"\""#] {
        for start in ["", "x", "xx"] {
            let long = format!("\"{start}{}\"", piece.repeat(100_000));
            let read = marble(&format!("\"notes\":{long},{long}:1,\"seed\":7")).unwrap();
            assert_eq!(read.header().seed, Some(7));
            let error = marble(&format!(r#""names":["A","B","C",{long}]"#)).unwrap_err();
            assert!(error.contains("\"names\" has text that is longer than the limit"), "{error}");
            assert!(marble(&format!("\"seed\":{long}")).unwrap_err().chars().count() < 300);
        }
    }
}

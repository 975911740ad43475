//! The site by itself, with no browser. The page's own tests are among the server's browser tests.

use serde_json::{Value, json};
use tabletop_offline::Site;

/// A table of War of Greek Gods in its second game, and one of Marble Master that holds an answer.
const FORMAT_1: &str = include_str!("data/format-1/tables.json");

fn ask(site: &mut Site, address: &str, form: Value, file: &str) -> Value {
    let request = json!({"address": address, "form": form, "can_store": true, "now": 1});
    serde_json::from_str(&site.handle(&request.to_string(), file.as_bytes())).unwrap()
}

fn page(site: &mut Site, address: &str) -> String {
    ask(site, address, Value::Null, "")["page"].as_str().unwrap().into()
}

fn stored_site(change: impl Fn(&str) -> String) -> (Site, Vec<String>) {
    let (mut site, mut codes) = (Site::new(0), Vec::new());
    for table in serde_json::from_str::<Vec<Value>>(FORMAT_1).unwrap() {
        let code = table["code"].as_str().unwrap();
        site.load(code, Some(change(table["text"].as_str().unwrap())));
        codes.push(code.into());
    }
    (site, codes)
}

#[test]
fn tables_of_format_1_open_whole() {
    let (mut site, codes) = stored_site(str::to_owned);
    let front = page(&mut site, "/");
    assert!(front.contains(" of 1</b>") && codes.iter().all(|code| front.contains(code)));
    assert!(page(&mut site, &format!("/tables/{}", codes[0])).contains("prompt-10000"));
    assert!(page(&mut site, &format!("/tables/{}/games/1?step=99", codes[0])).contains("Game 1"));
    let marble = page(&mut site, &format!("/tables/{}?poll", codes[1]));
    assert!(marble.contains("Round 1") && !marble.contains("refusal"));
}

#[test]
fn a_table_that_is_newer_or_damaged_is_refused_and_never_written_over() {
    for (from, to, why) in [
        ("\"format\":1,\"", "\"format\":3,\"", "newer version"),
        ("\"games\"", "\"gams\"", "damaged"),
    ] {
        let (mut site, codes) = stored_site(|text| text.replacen(from, to, 1));
        assert!(page(&mut site, "/").contains("Play now"));
        assert!(page(&mut site, &format!("/tables/{}?poll", codes[0])).contains(why));
        let forgotten = ask(&mut site, &format!("/tables/{}/forget", codes[0]), json!([]), "");
        assert_eq!(forgotten["save"], json!([]));
    }
}

#[test]
fn wrong_addresses_and_games_in_play_are_refused() {
    let (mut site, codes) = stored_site(str::to_owned);
    let under = ["games/0", "games/2", "games/2/review", "games/x", "games/1?as=9", "live"];
    let under = under.map(|rest| format!("/tables/{}/{rest}", codes[0]));
    for address in under.iter().map(String::as_str).chain([
        "/x",
        "/new/x",
        "/tables/BBBBBB",
        "/record/games/1",
    ]) {
        assert!(page(&mut site, address).contains("id=\"refusal\""), "{address}");
    }
    let friends = json!([["game", "wgg"], ["seats", "human"], ["seats", "human"]]);
    assert_eq!(ask(&mut site, "/tables", friends, "")["save"], json!([]));
}

#[test]
fn a_record_that_stops_after_any_line_is_shown_at_every_step() {
    let mut site = Site::new(0);
    for record in [
        include_str!("../../../crates/dev/checks/tests/data/format-1/marble.jsonl"),
        include_str!("../../../crates/dev/checks/tests/data/format-1/wgg.jsonl"),
    ] {
        for lines in 1..=12 {
            let start: String = record.split_inclusive('\n').take(lines).collect();
            assert_eq!(
                ask(&mut site, "/record", json!([]), &start)["redirect"],
                "#/record/games/1"
            );
            for step in 0..=lines {
                assert!(
                    page(&mut site, &format!("/record/games/1?step={step}"))
                        .contains("Game 1, move")
                );
            }
        }
    }
}

#[test]
fn the_storage_of_0_1_2_opens_whole() {
    let stored = include_str!("../../../crates/dev/checks/tests/data/release-0.1.2/offline.json");
    let (mut site, stored) = (Site::new(0), serde_json::from_str::<Value>(stored).unwrap());
    let mut titles = Vec::new();
    for table in stored["tables"].as_array().unwrap() {
        let code = table["code"].as_str().unwrap();
        site.load(code, table["text"].as_str().map(str::to_owned));
        assert!(page(&mut site, "/").contains(code));
        let shown = page(&mut site, &format!("/tables/{code}"));
        titles.push(shown.split("<title>").nth(1).unwrap().split('<').next().unwrap().to_owned());
    }
    titles.sort();
    let war = "War of Greek Gods";
    assert_eq!(
        titles,
        [&format!("Game over · {war}"), "Your turn · Marble Master", &format!("Your turn · {war}")]
    );
    assert_eq!(page(&mut site, "/").matches(" of 1</b>").count(), 2);
}

//! The site by itself, with no browser. The page's own tests are among the server's browser tests.

use serde_json::{Value, json};
use tabletop_offline::Site;
use wgg_core::Element;
use wgg_store::CardFile;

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

fn post(site: &mut Site, address: &str, form: Value) -> String {
    let reply = ask(site, address, form, "");
    reply["redirect"].as_str().unwrap_or_else(|| panic!("{reply}"))[1..].into()
}

fn deck(site: &mut Site, table: &str) -> CardFile {
    let download = ask(site, &format!("{table}/GameCards.dat"), Value::Null, "")["download"].take();
    CardFile::parse(&serde_json::from_value::<(String, Vec<u8>)>(download).unwrap().1).unwrap()
}

/// Makes one move, and gives whether the game was over already.
fn play(site: &mut Site, table: &str) -> bool {
    let shown = page(site, &format!("{table}?poll"));
    let value = |name| shown.split(&format!("name=\"{name}\" value=\"")).nth(1)?.split('"').next();
    if let Some((prompt, answer)) = value("prompt").zip(value("answer")) {
        post(site, &format!("{table}/moves"), json!([["prompt", prompt], ["answer", answer]]));
    }
    shown.contains("id=\"result-")
}

fn new_table(site: &mut Site) -> String {
    post(site, "/tables", json!([["game", "wgg"], ["bot", "random"]]))
}

#[test]
fn games_at_several_tables_keep_each_others_powers_and_every_total() {
    let totals = |file: &CardFile| {
        Element::ALL.map(|element| {
            file.deck().cards().iter().map(|card| card.powers()[element]).sum::<u32>()
        })
    };
    let (mut site, full) = (Site::new(0), CardFile::starter());
    let tables = [(); 4].map(|()| new_table(&mut site));
    while !play(&mut site, &tables[0]) {}
    let worn = deck(&mut site, &tables[0]);
    assert_ne!(worn.bytes(), full.bytes());
    post(&mut site, &format!("{}/name", tables[1]), json!([["name", "Kim"]]));
    assert_eq!(deck(&mut site, &tables[1]).bytes(), worn.bytes());

    while !(play(&mut site, &tables[1]) & play(&mut site, &tables[2])) {
        assert_eq!(totals(&deck(&mut site, &tables[0])), totals(&full));
    }
    assert_ne!(deck(&mut site, &tables[0]).bytes(), worn.bytes());
    post(&mut site, &format!("{}/again", tables[0]), json!([["reset", "true"]]));
    while !play(&mut site, &tables[3]) {}
    assert_eq!(deck(&mut site, &tables[3]).bytes(), full.bytes());
}

#[test]
fn format_1_hands_on_the_powers_of_its_last_game() {
    let stored = include_str!("../../../crates/dev/checks/tests/data/release-0.1.2/offline.json");
    let (mut site, stored) = (Site::new(0), serde_json::from_str::<Value>(stored).unwrap());
    for table in stored["tables"].as_array().unwrap() {
        site.load(table["code"].as_str().unwrap(), table["text"].as_str().map(str::to_owned));
    }
    let table = new_table(&mut site);
    assert_ne!(deck(&mut site, &table).bytes(), CardFile::starter().bytes());
}

//! Today's libraries against data that release 0.1.0 made. Each program has a test of this name too.

use marble_core::MarbleMaster;
use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;
use std::fs;
use tabletop::record::{Reader, Recordable};
use tabletop::{Game, RandomBot, Table};
use tabletop_checks::data;
use wgg_core::WarOfGods;
use wgg_store::{Store, load};

fn path(name: &str) -> String {
    data(&format!("release-0.1.0/{name}"))
}

fn json_lines(name: &str) -> Vec<Value> {
    let text = fs::read_to_string(path(name)).unwrap();
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn records_replay_to_the_released_results() {
    fn check<G: Recordable>(name: &str) {
        let record = fs::read(path(&format!("{}/{name}.jsonl", G::NAME))).unwrap();
        let results = Reader::<G, _>::new(&record[..])
            .map(|log| serde_json::to_value(log.unwrap().last_position().summary()).unwrap());
        assert_eq!(
            Vec::from_iter(results),
            json_lines(&format!("{}/{name}.results.jsonl", G::NAME)),
            "{name}"
        );
    }
    for name in ["finished", "unfinished", "series", "person"] {
        check::<MarbleMaster>(name);
        check::<WarOfGods>(name);
    }
}

#[test]
fn tables_open_in_mid_game_and_play_on_to_the_released_end() {
    fn check<G: Game + Serialize + DeserializeOwned>() {
        let [middle, end] = ["table", "table-at-end"]
            .map(|name| json_lines(&format!("{}/{name}.json", G::NAME)).remove(0));
        let mut table: Table<G> = serde_json::from_value(middle.clone()).unwrap();
        assert_eq!(table.turn().outcome(), None);
        assert_eq!(serde_json::to_value(&table).unwrap(), middle);
        table.play(&mut vec![RandomBot; G::SEATS]).unwrap();
        assert_eq!(table, serde_json::from_value(end).unwrap());
    }
    check::<MarbleMaster>();
    check::<WarOfGods>();
}

#[test]
fn a_saved_card_file_opens_and_resets_by_its_side_files() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["cards.dat", "cards.dat.bak", "cards.dat.orig", "cards.dat.lock"] {
        fs::copy(path(&format!("saved/{name}")), folder.path().join(name)).unwrap();
    }
    let (cards, original) = (folder.path().join("cards.dat"), load(path("cards.dat")).unwrap());
    assert_eq!(load(folder.path().join("cards.dat.bak")).unwrap().deck(), original.deck());
    let mut store = Store::open(&cards).unwrap();
    assert_ne!(store.deck(), original.deck());
    assert_eq!(store.reset(false).unwrap(), 5);
    assert_eq!(fs::read(cards).unwrap(), fs::read(path("reset/cards.dat")).unwrap());
}

//! A table that deserializes can be played on, and saved again as it then stands.
#![no_main]

use serde::{Serialize, de::DeserializeOwned};
use tabletop::record::Recordable;
use tabletop::{RandomBot, Table};

/// The rules in a saved table may allow a game of any length.
const MAX_STEPS: usize = 100;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    play_on::<marble_core::MarbleMaster>(bytes);
    play_on::<wgg_core::WarOfGods>(bytes);
});

fn play_on<G: Recordable + Serialize + DeserializeOwned>(bytes: &[u8]) {
    let Ok(mut table) = serde_json::from_slice::<Table<G>>(bytes) else { return };
    let mut bots = vec![RandomBot; G::SEATS];
    for _ in 0..MAX_STEPS {
        table.game().spectator_view();
        if table.turn().outcome().is_some() {
            break;
        }
        table.step(&mut bots).expect("a game that is not over has a legal move");
    }
    table.game().summary();
    let saved = serde_json::to_vec(&table).expect("a table can be saved");
    let restored: Table<G> = serde_json::from_slice(&saved).expect("a saved table can be read");
    assert_eq!(restored.game(), table.game());
}

//! Writes each game's table in mid-game, and as random play then ends it.

use tabletop::{Game, RandomBot, Table};

fn write<G: Game + serde::Serialize>(game: G) {
    let save = |name: &str, table: &Table<G>| {
        let json = serde_json::to_string(table).unwrap();
        std::fs::write(format!("{}/{name}.json", G::NAME), json + "\n").unwrap();
    };
    let (mut table, mut bots) = (Table::numbered(game, 7, 2), vec![RandomBot; G::SEATS]);
    for _ in 0..15 {
        table.step(&mut bots).unwrap();
    }
    save("table", &table);
    table.play(&mut bots).unwrap();
    save("table-at-end", &table);
}

fn main() {
    write(marble_core::MarbleMaster::default());
    write(wgg_core::WarOfGods::new(wgg_core::Deck::starter(), Default::default()).unwrap());
}

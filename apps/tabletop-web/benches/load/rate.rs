//! Moves a second, beside a bare handler.

use crate::{crowd::Crowd, peak_megabytes, support::Server};
use serde_json::json;
use std::process::Command;

const FLAGS: &str = "--tables-per-minute 1000000 --max-tables 1000000";
const TABLES: usize = 1_000;
const STORED_TABLES: u32 = 100_000;
const RUNS: usize = 5;

pub(crate) async fn run() {
    let mut bare = Server::start("");
    bare.restart_with(Command::new(std::env::current_exe().unwrap()));
    let (server, crowded) = (Server::start(FLAGS), with_stored_tables().await);
    let mut crowds = [
        ("a bare handler", Crowd::seat(&bare, "json", TABLES).await),
        ("the server, pushing pages", Crowd::seat(&server, "html", TABLES).await),
        ("the same, with 100,000 stored tables", Crowd::seat(&crowded, "html", TABLES).await),
    ];

    let mut rates = [(); 3].map(|()| Vec::new());
    for _ in 0..RUNS {
        for ((_, crowd), rates) in crowds.iter_mut().zip(&mut rates) {
            rates.push(crowd.moves_per_second().await);
        }
    }
    let mut base = None;
    for ((name, _), mut rates) in crowds.iter().zip(rates) {
        rates.sort_by(f64::total_cmp);
        let (median, low, high) = (rates[RUNS / 2], rates[0], rates[RUNS - 1]);
        let ratio = median / *base.get_or_insert(median);
        println!("{name}: {median:.0} moves a second ({low:.0} to {high:.0}), ratio {ratio:.2}");
    }

    println!(
        "peak memory, with 1,000 live tables and 4,000 sockets: {} MB",
        peak_megabytes(&server)
    );
}

/// A server whose database has many copies of one finished game, under codes of their own.
async fn with_stored_tables() -> Server {
    let mut server = Server::start(FLAGS);
    let mut client = server.client();
    let table = client
        .table(
            json!({"game": "marble", "seats": ["human", "greedy", "greedy", "greedy"], "seed": 1}),
        )
        .await;
    client.post(&table, 0, "/away", json!({"away": true})).await.json(200);
    while client.state(&table, None).await["state"] != "over" {}
    server.kill();
    let letter = "substr('23456789BCDFGHJKMNPQRSTVWXYZ', 1 + abs(random()) % 28, 1)";
    let code = [letter; 6].join(" || ");
    let copy = format!(
        "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < {STORED_TABLES} * 1.01)
         INSERT OR IGNORE INTO tables
             SELECT NULL, {code}, game, meta, finished, changed_at, NULL FROM n, tables WHERE id = 1;
         DELETE FROM tables WHERE id > {STORED_TABLES};
         INSERT INTO starts SELECT id, rules, card_file, NULL FROM tables, starts
             WHERE table_id = 1 AND id > 1;
         INSERT INTO lines SELECT id, game_number, line_number, line, 0 FROM tables, lines
             WHERE table_id = 1 AND id > 1 ORDER BY id;
         INSERT INTO answers SELECT table_id, line_number, 0, line, NULL FROM lines WHERE table_id > 1;"
    );
    let database = rusqlite::Connection::open(server.database()).unwrap();
    database.execute_batch(&copy).unwrap();
    let stored =
        database.query_row("SELECT count(DISTINCT table_id) FROM lines", [], |row| row.get(0));
    assert_eq!(stored, Ok(STORED_TABLES));
    drop(database);
    server.restart();
    server
}

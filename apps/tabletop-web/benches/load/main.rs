//! The server under load, beside a bare handler. The manual has the method.

mod bare;
mod crowd;
#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../../tests/server/support.rs"]
mod support;

use crowd::Crowd;
use serde_json::json;
use std::{process::Command, time::Duration};
use support::Server;

const FLAGS: &str = "--tables-per-minute 1000000 --max-tables 1000000";
const STORED_TABLES: u32 = 100_000;
const RUNS: usize = 5;

#[tokio::main(flavor = "current_thread")]
async fn main() {
    if std::env::args().any(|word| word == "--data") {
        return bare::serve();
    }
    rlimit::increase_nofile_limit(20_000).unwrap();
    let mut bare = Server::start("");
    bare.restart_with(Command::new(std::env::current_exe().unwrap()));
    let (server, crowded) = (Server::start(FLAGS), with_stored_tables().await);
    let mut crowds = [
        ("a bare handler", Crowd::seat(&bare, "json").await),
        ("the server, pushing pages", Crowd::seat(&server, "html").await),
        ("the same, with 100,000 stored tables", Crowd::seat(&crowded, "html").await),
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

    let [_, (_, crowd), _] = &mut crowds;
    print_latency("from a move to its push", crowd.latencies().await);
    let mut client = server.client();
    for _ in 0..20 {
        let rules = json!({"goal": 1_000_000, "max_rounds": 10_000});
        let seats = ["human", "expert", "expert", "expert"];
        let table = client.table(json!({"game": "marble", "seats": seats, "rules": rules})).await;
        client.post(&table, 0, "/away", json!({"away": true})).await.json(200);
    }
    print_latency("while 20 tables of experts think", crowd.latencies().await);

    let status =
        std::fs::read_to_string(format!("/proc/{}/status", server.child.id())).unwrap_or_default();
    let peak =
        status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap_or("not known here");
    println!("peak memory, with 1,000 live tables and 4,000 sockets: {}", peak.trim());
}

fn print_latency(name: &str, mut times: Vec<Duration>) {
    times.sort();
    let [median, worst] = [50, 99].map(|percent| times[times.len() * percent / 100]);
    println!("{name}: median {median:.1?}, 99th percentile {worst:.1?}");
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
             SELECT NULL, {code}, game, meta, finished, changed_at FROM n, tables WHERE id = 1;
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

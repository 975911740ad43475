//! The first page of a stored game of 10,000 rounds with three `expert`s.

use crate::large::{long_games, long_table};
use crate::{percentile, support::Server};
use std::time::Instant;

const RUNS: usize = 3;

pub(crate) async fn run() {
    for (state, rounds) in [("in its last round", 9_999), ("finished", 10_000)] {
        let server = Server::start_in(long_games(RUNS, rounds, "bluffer"), "--delay 60");
        let mut times = Vec::new();
        for table in (0..RUNS).map(long_table) {
            let began = Instant::now();
            let page = server.client().page(&table, Some(0)).await;
            times.push(began.elapsed());
            assert!(page.contains("Doug"), "{page}");
        }
        println!("a long game, {state}: {:.2?}", percentile(&mut times, 50));
    }
}

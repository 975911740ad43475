//! The server's benchmarks. Name some of them after `--` to run only those. The manual has the methods.

mod bare;
mod crowd;
#[path = "../../tests/server/large.rs"]
mod large;
mod rate;
mod restore;
#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../../tests/server/support.rs"]
mod support;
mod timing;
mod visitor;
mod worst;

use std::time::Duration;

/// So that the bare handler has the server's.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[tokio::main(flavor = "current_thread")]
async fn main() {
    rlimit::increase_nofile_limit(20_000).unwrap();
    let words: Vec<_> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    // The bare handler and the visitor are this program too.
    match &words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["--port", ..] => return bare::serve(),
        ["--visit", address, load] => return visitor::visit(address, load).await,
        _ => {}
    }
    let is_wanted = |name: &str| words.is_empty() || words.iter().any(|word| word == name);
    if is_wanted("rate") {
        rate::run().await;
    }
    if is_wanted("worst") {
        worst::run(&words).await;
    }
    if is_wanted("restore") {
        restore::run().await;
    }
    if is_wanted("timing") {
        timing::run().await;
    }
}

fn percentile(times: &mut [Duration], percent: usize) -> Duration {
    times.sort();
    times[times.len() * percent / 100]
}

/// Only Linux tells it.
fn peak_megabytes(server: &support::Server) -> u64 {
    let status = std::fs::read_to_string(format!("/proc/{}/status", server.child.id())).unwrap();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
    peak.trim().trim_end_matches(" kB").parse::<u64>().unwrap() * 1_024 / 1_000_000
}

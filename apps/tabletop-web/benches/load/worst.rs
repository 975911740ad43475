//! Ordinary tables' time from a move to its push, beside the worst that one visitor can do.

use crate::support::{Server, USUAL_LIMITS, under_ulimit};
use crate::{crowd::Crowd, large::long_games, peak_megabytes, percentile, visitor};
use std::process::{Command, Stdio};
use std::time::Duration;

const MOVES: usize = 1_500;
/// The time that the visitor has to make their tables before the moves begin.
const HEAD_START: Duration = Duration::from_secs(2);

/// If any of the `words` name loads, only those are run.
pub(crate) async fn run(words: &[String]) {
    let is_named = |load: &&str| words.iter().any(|word| word == load);
    let all = visitor::LOADS.into_iter().chain(["all"]);
    let wants_all = !all.clone().any(|load| is_named(&load));
    for load in all.filter(|load| wants_all || is_named(load)) {
        let folder = long_games(visitor::LONG_GAMES, 9_999, "random");
        // 512 MB of addresses, after which the server would abort.
        let mut server = Server::start_with(under_ulimit("-v 500000"), folder, USUAL_LIMITS);
        let mut crowd = Crowd::seat(&server, "html", 50).await;
        let mut quiet = crowd.latencies(MOVES).await;

        // A real visitor has a machine of their own, so this one gives way to the server.
        let mut visitor = Command::new("nice");
        visitor.args(["-n", "19"]).arg(std::env::current_exe().unwrap());
        let mut visitor = visitor
            .args(["--visit", &server.address, load])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        tokio::time::sleep(HEAD_START).await;
        let mut beside = crowd.latencies(MOVES).await;
        drop(visitor.stdin.take());
        let answers = visitor.wait_with_output().unwrap();
        assert!(answers.status.success() && server.child.try_wait().unwrap().is_none());

        let (quiet, beside) = (percentile(&mut quiet, 99), percentile(&mut beside, 99));
        let (ratio, peak) = (beside.div_duration_f64(quiet), peak_megabytes(&server));
        let answers = String::from_utf8_lossy(&answers.stdout);
        print!(
            "{load}: 99th percentile {quiet:.1?} quiet, {beside:.1?} beside, ratio {ratio:.1}; {peak} MB; {answers}"
        );
    }
}

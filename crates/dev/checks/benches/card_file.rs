//! Loading a card file: the time should grow in step with the number of cards.

#[path = "common/timing.rs"]
mod timing;

use timing::{median, timed};

fn main() {
    let folder = tempfile::tempdir().expect("there is a temporary folder");
    let paths = [1_000, 10_000].map(|cards| {
        let path = folder.path().join(cards.to_string());
        let lines: String =
            (0..cards).map(|n| format!("God {n}|Keeper of gate {n}|30|15|40|15\n")).collect();
        std::fs::write(&path, lines).expect("it can be written");
        path
    });
    let load = |path| 1e3 * timed(|| wgg_store::load(path).expect("it is valid")).1;
    let turns = [(); 51].map(|()| paths.each_ref().map(load));
    let [few, many] = [0, 1].map(|at| median(turns.map(|turn| turn[at])));
    println!("1,000 cards {few:.2} ms; 10,000 cards {many:.2} ms: {:.1} times as long", many / few);
}

//! The Marble Master bots against three of each fixed style, with seats rotating.
//!
//! A number as an argument sets the games for each row; a word keeps the rows that contain it.

mod styles;

use marble_bots::{Expert, Greedy, RandomBot};
use marble_core::{Decider, MarbleMaster};
use styles::Style;
use tabletop_arena::Sim;
use tabletop_checks::timing::Stopwatch;

type Make<'a> = &'a (dyn Fn() -> Box<dyn Decider<MarbleMaster> + 'a> + Sync);

fn main() {
    let arguments: Vec<_> =
        std::env::args().skip(1).filter(|word| !word.starts_with("--")).collect();
    let games = arguments.iter().find_map(|word| word.parse().ok()).unwrap_or(2_000);
    let only = arguments.iter().find(|word| word.parse::<u64>().is_err());
    let row = |name: &str, games: u64, bot: Make, opponent: Make| {
        if only.is_none_or(|only| name.contains(only)) {
            let sim = Sim::new(MarbleMaster::default(), 1).games(games).rotate(true);
            let sim = sim.entry(bot).entry(opponent).entry(opponent).entry(opponent);
            let report = sim.run().expect("the bots play legally");
            println!("{name:32} {} of {games} games", report.rate(report.wins[0]));
        }
    };
    let stopwatch = Stopwatch::default();
    let expert = || Box::new(stopwatch.time(Expert::default())) as Box<dyn Decider<_>>;
    row("greedy against random", 50 * games, &|| Box::new(Greedy), &|| Box::new(RandomBot));
    row("expert against random", games, &expert, &|| Box::new(RandomBot));
    row("expert against greedy", games, &expert, &|| Box::new(Greedy));
    for (name, style) in Style::all() {
        row(&format!("expert against {name}"), games, &expert, &|| Box::new(style));
    }
    println!("expert's decisions: {}", stopwatch.summary());
}

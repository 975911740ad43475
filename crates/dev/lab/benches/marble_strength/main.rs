//! Marble Master's bots against three of another, with seats rotating.
//!
//! A number as an argument sets the games for each row. Words keep the rows that contain any of them.

mod exploiter;
mod insider;
#[path = "../common/stopwatch.rs"]
mod stopwatch;
mod styles;

use insider::Insider;
use marble_bots::policy::Player;
use marble_bots::{Bluffer, Careless, Expert, Greedy, RandomBot};
use marble_core::{Decider, MarbleMaster};
use std::sync::LazyLock;
use stopwatch::Stopwatch;
use styles::Style;
use tabletop_arena::Sim;

type Bot<'a> = Box<dyn Decider<MarbleMaster> + 'a>;
type Make<'a> = &'a (dyn Fn() -> Bot<'a> + Sync);

/// The games that an exploiter studies.
const STUDIED: u64 = 1_000;

fn main() {
    let arguments = std::env::args().skip(1).filter(|word| !word.starts_with("--"));
    let (numbers, words): (Vec<_>, Vec<_>) =
        arguments.partition(|word| word.parse::<u64>().is_ok());
    let games = numbers.iter().find_map(|word| word.parse().ok()).unwrap_or(2_000);
    let row = |name: &str, games: u64, bot: Make, opponent: Make| {
        if words.is_empty() || words.iter().any(|word| name.contains(word)) {
            // What a bot studies beforehand is worked out when it is first made, with every core free.
            drop((bot(), opponent()));
            let sim = Sim::new(MarbleMaster::default(), 1).games(games).rotate(true);
            let sim = sim.entry(bot).entry(opponent).entry(opponent).entry(opponent);
            let report = sim.run().expect("the bots play legally");
            println!("{name:36} {} of {games} games", report.rate(report.wins[0]));
        }
    };
    let (stopwatch, keeper) = (Stopwatch::default(), Style::keeper());
    let student = LazyLock::new(Style::student::<Expert>);
    let for_keeper = LazyLock::new(|| exploiter::train(|| keeper, STUDIED));
    let for_expert = LazyLock::new(|| exploiter::train(Expert::default, STUDIED));
    let random: Make = &|| Box::new(RandomBot);
    let greedy: Make = &|| Box::new(Greedy);
    let bluffer: Make = &|| Box::new(Bluffer::default());
    let expert: Make = &|| Box::new(stopwatch.time(Expert::default()));

    row("greedy against random", 50 * games, greedy, random);
    row("bluffer against greedy", 50 * games, bluffer, greedy);
    for (person, style) in Style::people() {
        let person_bot: Make = &|| Box::new(style);
        row(&format!("{person} at Beginner"), 10 * games, person_bot, random);
        row(&format!("{person} at Easy"), 10 * games, person_bot, &|| Box::new(Careless));
        row(&format!("{person} at Medium"), 10 * games, person_bot, bluffer);
        row(&format!("{person} at Hard"), games, person_bot, expert);
    }
    row("expert against random", games, expert, random);
    row("expert against greedy", games, expert, greedy);
    row("expert against bluffer", games, expert, bluffer);
    for (name, style) in Style::all() {
        row(&format!("expert against {name}"), games, expert, &|| Box::new(style));
    }
    row("expert against student", games, expert, &|| Box::new(*student));
    row("insider against keeper", games, &|| Box::new(Insider::new(keeper, &for_keeper)), &|| {
        Box::new(keeper)
    });
    row("exploiter against expert", games, &|| Box::new(Player::new(&for_expert)), expert);
    println!("expert's decisions: {}", stopwatch.summary());
}

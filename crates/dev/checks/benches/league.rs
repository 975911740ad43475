//! A league beside `sim` with the same trivial bots, its live processes, and the time for a fit.

use marble_text::MarbleNarrator;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::{fs, time::Instant};
use tabletop::{Game, Random};
use tabletop_arena::{BotCommand, OutsideBot, Sim};
use tabletop_league::{Entry, League, RatedGame, Ratings};
use tabletop_text::Narrator;
use wgg_text::WggNarrator;

const PYTHON: &str = r#"
import json, sys
for line in sys.stdin:
    message = json.loads(line)
    if "decide" in message:
        print(json.dumps(message["decide"]["legal"][-1]), flush=True)
"#;
const PAIRS: usize = 3;

fn main() {
    // A version manager's `python3` is a slow script that finds the real one.
    let found = std::process::Command::new("python3")
        .args(["-c", "import sys; print(sys.executable)"])
        .output()
        .unwrap();
    let bot = BotCommand::new(str::from_utf8(&found.stdout).unwrap().trim(), ["-c", PYTHON]);
    compare::<MarbleNarrator>(&bot);
    compare::<WggNarrator>(&bot);
    for entries in [30, 300] {
        let most = AtomicUsize::new(0);
        let progress = &|_| _ = most.fetch_max(live_children(), Relaxed);
        let league = League { games: 16, progress, ..league::<MarbleNarrator>(&bot, entries) };
        league.run(tempfile::tempdir().unwrap().path()).unwrap();
        println!("{entries} entries: at most {} live processes", most.load(Relaxed));
    }
    time_a_fit();
}

fn league<'a, N: Narrator<Game: Default>>(bot: &BotCommand, entries: usize) -> League<'a, N> {
    let entries = (0..entries).map(|number| Entry::outside(&number.to_string(), bot.clone(), "."));
    League::new(N::Game::default(), entries.collect())
}

fn compare<N: Narrator<Game: Default>>(bot: &BotCommand) {
    let pair = |_| {
        let began = Instant::now();
        let standings = league::<N>(bot, 30).run(tempfile::tempdir().unwrap().path()).unwrap();
        let league = standings.decisions as f64 / began.elapsed().as_secs_f64();
        let sim = (0..N::Game::SEATS).fold(Sim::new(N::Game::default(), 0), |sim, _| {
            sim.entry(|| OutsideBot::new(bot.clone()))
        });
        let began = Instant::now();
        let sim = sim.games(standings.games).run().unwrap().decisions as f64
            / began.elapsed().as_secs_f64();
        (league / sim, league, sim)
    };
    let mut pairs: Vec<_> = (0..PAIRS).map(pair).collect();
    pairs.sort_by(|a, b| a.0.total_cmp(&b.0));
    let (ratio, league, sim) = pairs[PAIRS / 2];
    println!(
        "{}: league {league:.0} decisions a second, sim {sim:.0}, ratio {ratio:.2}",
        N::Game::NAME
    );
}

/// Only Linux tells this.
fn live_children() -> usize {
    let threads = fs::read_dir("/proc/self/task").into_iter().flatten().flatten();
    let lists = threads.flat_map(|thread| fs::read_to_string(thread.path().join("children")));
    lists.map(|list| list.split_whitespace().count()).sum()
}

fn time_a_fit() {
    let (mut random, mut entries) = (Random::new(1), Vec::from_iter(0..300));
    let group = |_| {
        random.shuffle(&mut entries);
        entries[..4].to_vec()
    };
    let groups: Vec<_> = (0..250_000).map(group).collect();
    let game = |number: usize| {
        let players = &groups[number / 4];
        // The higher of two numbers wins, so that strengths differ.
        let winner = *random.choose(players).max(random.choose(players)).unwrap();
        RatedGame { deal: number as u64 / 4, players, winner }
    };
    let (games, began) = ((0..1_000_000).map(game).collect::<Vec<_>>(), Instant::now());
    let ratings = Ratings::fit(300, &games);
    println!(
        "fitting a million games of 300 entries: {:.2?}; the best has {:.0}",
        began.elapsed(),
        ratings.rating(299)
    );
}

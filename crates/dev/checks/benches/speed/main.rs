//! Random games through the real engines, against the same games as bare loops.
//!
//! The runs take turns, and each ratio is the median over the turns, so that a noisy machine
//! slows both sides alike.
//!
//! The engines mostly wait, for a branch on a random role or for a view to be copied from a state that
//! has just changed. That is why they keep legal moves in tables, and whose turn it is in plain bytes.
//! Fewer instructions do not always mean less time here, so measure every change.

mod bare;
#[path = "../common/timing.rs"]
mod timing;

use marble_core::MarbleMaster;
use std::hint::black_box;
use tabletop::{Decider, Game, RandomBot};
use tabletop_arena::{Report, Sim};
use tabletop_checks::sample_war;
use timing::{median, timed};

const TURNS: usize = 9;

fn main() {
    compare(&MarbleMaster::default(), bare::marble, 300_000);
    compare(&sample_war(), bare::wgg, 1_000_000);
}

fn compare<G: Game>(game: &G, bare: fn(u64) -> u32, games: u64) {
    let turns = [(); TURNS].map(|()| {
        let (rounds, bare) =
            timed(|| (0..games).map(|n| u64::from(bare(black_box(n)))).sum::<u64>());
        let (report, one) = timed(|| simulate(game, games, 1));
        (rounds, report, [bare, one, timed(|| simulate(game, games, 2)).1])
    });
    let middle = |measure: fn([f64; 3]) -> f64| median(turns.iter().map(|turn| measure(turn.2)));
    let (rounds, report, _) = &turns[0];
    let (games, seconds) = (games as f64, middle(|[_, one, _]| one));
    println!("{}", G::NAME);
    println!(
        "  bare loop   {:9.0} games/s, {:.3} rounds",
        games / middle(|[bare, ..]| bare),
        *rounds as f64 / games
    );
    println!("  one thread  {:9.0} games/s, {:.3} rounds", games / seconds, report.mean_rounds());
    println!("              {:9.0} decisions/s", report.decisions as f64 / seconds);
    println!("  against the bare loop {:.2}x", middle(|[bare, one, _]| bare / one));
    println!("  two threads against one {:.2}x", middle(|[_, one, two]| one / two));
}

fn simulate<G: Game>(game: &G, games: u64, threads: usize) -> Report {
    // Hidden from the optimiser, as a player named on the command line is.
    let random = || black_box(Box::new(RandomBot) as Box<dyn Decider<G>>);
    let entries = (0..G::SEATS).map(|_| Box::new(random) as _).collect();
    Sim { games, threads, entries, ..Sim::new(game.clone(), 1) }
        .run()
        .expect("random plays legally")
}

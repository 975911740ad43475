//! The solver on two threads against plain value iteration, on the sample deal.

#[path = "../tests/integration/plain_solver.rs"]
mod plain_solver;
#[path = "common/timing.rs"]
mod timing;

use tabletop_checks::SAMPLE_HANDS;
use timing::{median, timed};
use wgg_bots::{Position, Solver};
use wgg_core::{PLAYER, Ties};

fn main() {
    let position = Position::new(SAMPLE_HANDS, PLAYER, Ties::Draw);
    let solve = || Solver::default().threads(2).solve(&position).expect("the sample deal fits");
    let ours = median((0..5).map(|_| timed(solve).1));
    let solution = solve();
    println!("solver: {:.5} in {ours:.2} s; {}", solution.odds().player_wins, solution.size());
    let (chances, plain) = timed(|| plain_solver::solve(SAMPLE_HANDS, Ties::Draw, false));
    println!(
        "plain:  {:.5} in {plain:.2} s; the solver is {:.1}x as fast",
        chances[0],
        plain / ours
    );
}

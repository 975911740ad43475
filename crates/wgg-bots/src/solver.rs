//! Exact odds, by value iteration over every reachable position.

mod block;
mod plan;
mod size;
mod solution;
mod sweep;

pub use size::Size;
pub use size::SolveError;
pub use solution::{Choice, Odds, Solution};

use crate::Position;
use plan::Plan;

/// Works out the Player's chance to win with best play, to within 0.0001.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Solver {
    any_card: bool,
    max_memory: u64,
    threads: usize,
}

/// How far a [`Solver`] has got.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Progress {
    /// Passes made over the whole table.
    pub sweeps: u32,
    /// The most that any chance changed in the last one.
    pub change: f32,
    /// The change at which the solver stops.
    pub tolerance: f32,
}

impl Default for Solver {
    fn default() -> Self {
        Self { any_card: false, max_memory: 2 << 30, threads: 0 }
    }
}

impl Solver {
    /// Whether a side may send any card. By default both send their strongest after the present
    /// choice, which is nearly always best and makes the table hundreds of times smaller.
    pub fn any_card(self, any_card: bool) -> Self {
        Self { any_card, ..self }
    }

    /// The most bytes to use: 2 GiB by default.
    pub fn max_memory(self, max_memory: u64) -> Self {
        Self { max_memory, ..self }
    }

    /// How many threads to use: 0, the default, for one on each core. It never changes a result.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Solves `position` and all that can follow it. A table that is too large is refused before
    /// any of it is made.
    ///
    /// ```
    /// # use wgg_bots::{Position, Solver};
    /// # use wgg_core::{PLAYER, Powers, Ties};
    /// let position = Position::new([[Powers([10, 0, 0, 0]); 3]; 2], PLAYER, Ties::Draw);
    /// let solution = Solver::default().solve(&position)?;
    /// assert!((solution.odds().player_wins - 0.5).abs() < 1e-4);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// It fails if no pillar is open, the position is past a limit, or the system refuses memory or
    /// threads.
    pub fn solve(&self, position: &Position) -> Result<Solution, SolveError> {
        self.solve_watched(position, |_| ())
    }

    /// Like [`solve`](Self::solve), and calls `watch` after each sweep.
    pub fn solve_watched(
        &self,
        position: &Position,
        mut watch: impl FnMut(Progress),
    ) -> Result<Solution, SolveError> {
        let plan = Plan::new(position, self.any_card, self.max_memory)?;
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads).build();
        let pool = pool.map_err(|error| SolveError::System(error.to_string()))?;
        let [mut player, mut dealer] = [sweep::new_table(&plan)?, sweep::new_table(&plan)?];

        // A sweep covers two rounds. The remaining error is at most the last change times the
        // number of sweeps that a game lasts, so longer games need a finer tolerance.
        let horizon = plan.longest_mean_game() / 2.0;
        let tolerance = (5e-5 / horizon).min(2e-6);
        // The sweeps are capped, because rounding alone can keep the change above the tolerance.
        for sweeps in 1..=100 + 30 * horizon as u32 {
            let change = pool.install(|| {
                let change = sweep::update(&plan, 1, &mut dealer, &player);
                change.max(sweep::update(&plan, 0, &mut player, &dealer))
            });
            watch(Progress { sweeps, change, tolerance });
            if change <= tolerance {
                break;
            }
        }
        Ok(Solution::new(*position, plan, [player, dealer]))
    }
}

//! One game, with the table as it was at every move.

use tabletop::{Decider, Game, RandomBot, Step, Table};

const MOST_MOVES: usize = 100_000;
/// The slower checks look at about this many of a game's positions.
const MOST_POSITIONS: usize = 100;

/// A game that was played to its end.
#[derive(Clone, Debug, PartialEq)]
pub struct History<G: Game> {
    /// Each step, with the table as it was before it.
    pub steps: Vec<(Table<G>, Step<G>)>,
    /// The table at the end.
    pub end: Table<G>,
}

impl<G: Game> History<G> {
    /// Plays to the end, and tells the deciders of each move.
    pub fn play(mut table: Table<G>, deciders: &mut [impl Decider<G>]) -> Self {
        let mut steps = Vec::new();
        table.start(deciders).unwrap_or_else(|why| panic!("a decider did not start: {why}"));
        while table.turn().outcome().is_none() {
            assert!(steps.len() < MOST_MOVES, "the game did not end in {MOST_MOVES} moves");
            let before = table.clone();
            let step = table.step(deciders).unwrap_or_else(|why| panic!("{why}, in {before:?}"));
            step.tell(deciders).unwrap_or_else(|why| panic!("{why}, after {step:?}"));
            steps.push((before, step));
        }
        Self { steps, end: table }
    }

    /// A game between random bots.
    pub fn random(game: G, seed: u64) -> Self {
        Self::play(Table::new(game, seed), &mut vec![RandomBot; G::SEATS])
    }

    pub(crate) fn start(&self) -> &Table<G> {
        self.steps.first().map_or(&self.end, |(table, _)| table)
    }

    /// The game after this many moves.
    pub(crate) fn game(&self, moves: usize) -> &G {
        self.steps.get(moves).map_or(&self.end, |(table, _)| table).game()
    }

    /// Numbers of moves that are spread over the game, from none to all.
    pub(crate) fn positions(&self) -> impl Iterator<Item = usize> {
        let moves = self.steps.len();
        (0..moves).step_by(1 + moves / MOST_POSITIONS).chain([moves])
    }

    pub(crate) fn check_repeats(&self) {
        let again = Self::random(self.start().game().clone(), self.end.seed());
        assert!(again == *self, "the same seed gave another game");
    }
}

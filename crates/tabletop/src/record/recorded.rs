//! One game of a record, read whole.

use super::{Header, RecordError, Recordable, Replay};
use crate::{Game, Move, Table};
use std::io::BufRead;

/// One game of a record, with every move checked.
#[derive(Clone, Debug, PartialEq)]
pub struct Recorded<G: Game> {
    /// How the game began.
    pub header: Header<G>,
    /// Its moves, chance's included.
    pub moves: Vec<Move<G>>,
    /// The game where the record stops.
    pub game: G,
    /// Whether the record has its result line.
    pub has_result: bool,
}

impl<G: Recordable> Recorded<G> {
    /// Reads a game of which no move has been read yet.
    ///
    /// The error is the first line that cannot be read, or whose move is illegal.
    pub fn read(replay: &mut Replay<'_, G, impl BufRead>) -> Result<Self, RecordError> {
        let mut moves = Vec::new();
        while let Some(step) = replay.next_step()? {
            moves.push(step.played);
        }
        let (header, game) = (replay.header().clone(), replay.game().clone());
        Ok(Self { header, moves, game, has_result: replay.has_result() })
    }

    /// Whether the header has a seed that would not have given the recorded deal and dice. This
    /// happens when a JSON tool rounds a seed above 2^53.
    pub fn contradicts_seed(&self) -> bool {
        let Some(seed) = self.header.seed else { return false };
        let mut table = Table::numbered(self.header.game.clone(), seed, self.header.game_number);
        !self.moves.iter().all(|&played| match played {
            Move::Seat(seat, action) => table.act(seat, action).is_ok(),
            Move::Chance(_) => table.roll().is_ok_and(|step| step.played == played),
        })
    }
}

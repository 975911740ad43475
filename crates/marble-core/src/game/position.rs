//! Setting a game up between two rounds.

use super::MarbleMaster;
use crate::rules::{MAX_GOAL, MAX_MULTIPLIER};
use crate::{Illegal, Role, Rules, Slot};

/// A position that no game can be in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PositionError {
    #[error("more rounds have been played than max_rounds allows")]
    TooManyRounds,
    /// A seat has more marbles than any settings allow after so few rounds, or it has reached the
    /// goal before round 1.
    #[error("a seat has more marbles than it could have won")]
    TooManyMarbles,
    #[error("play has begun, but the roles have not been dealt")]
    NotDealt,
    /// The roles, or the moves of the round so far, break a rule.
    #[error(transparent)]
    Illegal(#[from] Illegal),
}

impl MarbleMaster {
    /// The game after `rounds` complete rounds, with these marbles and roles by seat. It is over
    /// if the rules say so.
    ///
    /// It fails if a role is repeated, or the rounds or marbles are more than a game could reach.
    pub fn after_rounds(
        rules: Rules,
        rounds: u32,
        marbles: [u32; 4],
        roles: [Role; 4],
    ) -> Result<Self, PositionError> {
        if rounds > rules.max_rounds() {
            return Err(PositionError::TooManyRounds);
        }
        let best_reward = Slot::ALL[6].reward(MAX_MULTIPLIER).unsigned_abs();
        let most = if rounds == 0 { rules.goal() - 1 } else { MAX_GOAL + rounds * best_reward };
        if marbles.iter().any(|&marbles| marbles > most) {
            return Err(PositionError::TooManyMarbles);
        }
        let mut game = Self::new(rules);
        (game.board.rounds, game.board.marbles) = (rounds, marbles);
        game.deal(roles, &mut |_, _| ())?;
        Ok(game)
    }
}

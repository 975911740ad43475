//! The game in records and in serde.

use super::MarbleMaster;
use crate::{Action, Illegal, PositionError, Role, Rules};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use std::error::Error;
use tabletop::{Game, Move, Turn, record::Recordable};

/// This game's keys in a record's header.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Setup {
    /// The settings.
    #[serde(default)]
    pub rules: Rules,
}

/// This game's keys in a [`Summary`](tabletop::record::Summary).
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Standing {
    /// By seat.
    pub marbles: [u32; 4],
    /// By seat: `None` before the deal.
    pub roles: Option<[Role; 4]>,
}

impl Recordable for MarbleMaster {
    type Setup = Setup;
    type Standing = Standing;

    fn setup(&self) -> Setup {
        Setup { rules: self.board.rules }
    }

    fn from_setup(setup: Setup) -> Result<Self, Box<dyn Error + Send + Sync>> {
        Ok(Self::new(setup.rules))
    }

    fn standing(&self) -> Standing {
        Standing { marbles: self.marbles(), roles: self.roles() }
    }
}

/// The position as the round began, and the round's moves. Loading makes those moves again, so
/// the rules themselves check a saved game.
#[derive(Serialize, Deserialize)]
#[serde(rename = "MarbleMaster")]
struct SavedGame {
    rules: Rules,
    rounds: u32,
    marbles: [u32; 4],
    roles: Option<[Role; 4]>,
    moves: Vec<Action>,
}

impl Serialize for MarbleMaster {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        SavedGame::from(self.clone()).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for MarbleMaster {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        SavedGame::deserialize(deserializer)?.try_into().map_err(de::Error::custom)
    }
}

impl From<MarbleMaster> for SavedGame {
    fn from(game: MarbleMaster) -> Self {
        let mut moves = Vec::new();
        for notes in game.notes {
            moves.extend(notes.placed.map(Action::Place).or(notes.order.map(Action::Order)));
        }
        for &seat in game.board.turns.begun() {
            let (notes, pick) = (game.notes[seat], game.board.turns.picks()[seat]);
            moves.extend(notes.swapped.map(|swap| Action::Swap(swap.slots)));
            moves.extend(notes.targets.map(Action::Target));
            moves.extend(pick.map(|pick| Action::Pick(pick.slot)));
        }
        let (rules, rounds) = (game.board.rules, game.board.rounds);
        Self { rules, rounds, marbles: game.marbles(), roles: game.roles(), moves }
    }
}

impl TryFrom<SavedGame> for MarbleMaster {
    type Error = PositionError;

    fn try_from(
        SavedGame { rules, rounds, marbles, roles, moves }: SavedGame,
    ) -> Result<Self, Self::Error> {
        let mut game = match roles {
            Some(roles) => Self::after_rounds(rules, rounds, marbles, roles)?,
            None if rounds == 0 && marbles == [rules.start(); 4] => Self::new(rules),
            None => return Err(PositionError::NotDealt),
        };
        for action in moves {
            let Turn::Seat(seat) = game.turn() else { return Err(Illegal::NotYourTurn.into()) };
            game.apply(Move::Seat(seat, action), &mut |_, _| ())?;
        }
        Ok(game)
    }
}

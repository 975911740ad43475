//! A referee as `pickle` stores it, random streams included.

use super::Referee;
use crate::PythonGame;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};
use tabletop::{Move, Table, Turn, record::Header};

#[derive(Serialize, Deserialize)]
#[serde(bound = "")]
struct Pickled<G: PythonGame> {
    setup: G::Setup,
    is_seeded: bool,
    moves: Vec<Move<G>>,
    table: Table<G>,
}

impl<G: PythonGame> Serialize for Referee<G> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let header = self.log.header();
        let (setup, is_seeded) = (header.game.setup(), header.seed.is_some());
        let (moves, table) = (self.log.moves().collect(), self.table.clone());
        Pickled { setup, is_seeded, moves, table }.serialize(serializer)
    }
}

impl<'de, G: PythonGame> Deserialize<'de> for Referee<G> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Pickled::<G> { setup, is_seeded, moves, table } = Pickled::deserialize(deserializer)?;
        let mut header = Header::new(G::from_setup(setup).map_err(Error::custom)?);
        header.seed = is_seeded.then(|| table.seed());
        header.game_number = table.game_number();
        let replayed = Self::replaying(header, moves, 0).map_err(Error::custom)?;
        match replayed.game() == table.game() && table.turn() != Turn::Chance {
            true => Ok(Self { table, ..replayed }),
            false => Err(Error::custom("the saved table's moves do not lead to its position")),
        }
    }
}

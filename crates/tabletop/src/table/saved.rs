//! A table's serde form: the seed and how far each stream has got, never a stream's key.

use super::Table;
use crate::{Game, Random};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
#[serde(rename = "Table")]
struct SavedTable<S> {
    format: u32,
    seed: u64,
    game_number: u64,
    positions: Vec<u64>,
    game: S,
}

impl<G: Game + Serialize> Serialize for Table<G> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { game, seed, game_number, streams } = self;
        let positions = streams.iter().map(Random::position).collect();
        SavedTable { format: FORMAT, seed: *seed, game_number: *game_number, positions, game }
            .serialize(serializer)
    }
}

impl<'de, G: Game + Deserialize<'de>> Deserialize<'de> for Table<G> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let SavedTable { format, seed, game_number, positions, game } =
            SavedTable::deserialize(deserializer)?;
        if format != FORMAT {
            let why = format_args!("the table is in format {format}; this release reads {FORMAT}");
            return Err(D::Error::custom(why));
        }
        let mut table = Self::numbered(game, seed, game_number);
        if positions.len() != table.streams.len() {
            let expected = "one position for chance and one for each seat";
            return Err(D::Error::invalid_length(positions.len(), &expected));
        }
        for (stream, position) in table.streams.iter_mut().zip(positions) {
            stream.seek(position);
        }
        Ok(table)
    }
}

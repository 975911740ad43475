//! A table's card file.

use tabletop_pages::deck::{Deck, Wear};
use tabletop_pages::error::{Result, invalid};
use wgg_core::{Game, WarOfGods};
use wgg_store::CardFile;

pub(crate) struct GameCards;

impl Deck<WarOfGods> for GameCards {
    fn example_line(&self) -> &'static str {
        "Zeus|God of the Sky|30|15|40|15"
    }

    fn check(&self, file: &[u8]) -> Result<Vec<String>, String> {
        let file = CardFile::parse(file).map_err(|why| why.to_string())?;
        file.deck().playable().map_err(|why| why.to_string())?;
        Ok(file.warnings().iter().map(ToString::to_string).collect())
    }

    fn first_game(&self, game: WarOfGods, file: Option<&[u8]>) -> Result<WarOfGods> {
        WarOfGods::new(read(file)?.deck().clone(), *game.rules()).map_err(invalid)
    }

    fn next_game(&self, finished: &WarOfGods) -> Option<WarOfGods> {
        finished.next_game().ok()
    }

    fn wear(&self, finished: &WarOfGods) -> Wear {
        match finished.next_game() {
            Err(_) => Wear::Exhausted,
            Ok(next) if next.starting_deck().is_worn() => Wear::Worn,
            Ok(_) => Wear::Playable,
        }
    }

    fn file_after(&self, game: &WarOfGods, file: Option<&[u8]>) -> Option<Vec<u8>> {
        let mut file = read(file).ok()?;
        file.set_powers(&game.deck()).ok()?;
        Some(file.bytes().into())
    }
}

fn read(file: Option<&[u8]>) -> Result<CardFile> {
    let Some(bytes) = file else { return Ok(CardFile::starter()) };
    CardFile::parse(bytes).map_err(|why| invalid(format!("the deck cannot be read:\n{why}")))
}

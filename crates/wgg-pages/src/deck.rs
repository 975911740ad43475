//! A table's card file.

use tabletop_pages::deck::{Deck, Wear};
use tabletop_pages::error::{Result, invalid};
use wgg_core::{Game, WarOfGods};
use wgg_store::CardFile;

pub(crate) const GAME_CARDS: Deck<WarOfGods> = Deck {
    example_line: "Zeus|God of the Sky|30|15|40|15",
    check: |file| {
        let file = CardFile::parse(file).map_err(|why| why.to_string())?;
        file.deck().playable().map_err(|why| why.to_string())?;
        let worn = "the deck is worn: a third of its powers are at 0, so games will drag. A reset \
                    goes back only to these powers";
        let mut notes = Vec::from_iter(file.deck().is_worn().then(|| worn.to_owned()));
        notes.extend(file.encoding_name().map(|name| format!("the deck is read as {name}")));
        notes.extend(file.warnings().iter().map(ToString::to_string));
        Ok(notes)
    },
    first_game: |game, file| {
        WarOfGods::new(read(file)?.deck().clone(), *game.rules()).map_err(invalid)
    },
    next_game: |finished| finished.next_game().ok(),
    wear: |finished| match finished.next_game() {
        Err(_) => Wear::Exhausted,
        Ok(next) if next.starting_deck().is_worn() => Wear::Worn,
        Ok(_) => Wear::Playable,
    },
    file_after: |game, file| {
        let mut file = read(file)?;
        file.set_powers(&game.deck()).map_err(invalid)?;
        Ok(file.bytes().into())
    },
};

fn read(file: Option<&[u8]>) -> Result<CardFile> {
    let Some(bytes) = file else { return Ok(CardFile::starter()) };
    CardFile::parse(bytes).map_err(|why| invalid(format!("the deck cannot be read:\n{why}")))
}

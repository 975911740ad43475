//! Format 1, as release 0.1.2 stored it. Its tables read as they are, but it had no lasting deck of its own.

use crate::table::new_seed;
use crate::{lasting_deck::LastingDeck, saved::Saved};
use tabletop_pages::{catalog::Catalog, code::Code};

/// The deck as the table that was played last has left it.
pub(crate) fn lasting_deck<'a>(
    tables: impl Iterator<Item = (Code, &'a Saved)>,
    catalog: &Catalog,
) -> Option<LastingDeck> {
    let (code, saved) = tables
        .filter(|(_, saved)| saved.has_lasting_deck)
        .max_by_key(|(_, saved)| saved.played_at)?;
    let card_file = catalog.restore(code, saved.table().ok()?, new_seed).ok()?.card_file(None)?;
    Some(LastingDeck { card_file, resets: 0 })
}

//! Card files as release 0.1.1 saved them. It took UTF-16 with no byte-order mark, and it guessed
//! older encodings in another way, so its `FILE.orig` may spell a name differently.

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
use std::collections::{BTreeMap, BTreeSet};
use tabletop_files::spellings;
use wgg_core::{Card, Deck};

/// Which UTF-16 these bytes are in, if any. It shows by the zero byte in each digit and separator.
pub(crate) fn unmarked_utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    let first_zero = bytes.iter().position(|&byte| byte == 0)?;
    let units = bytes[..bytes.len().min(4096)].as_chunks::<2>().0;
    let ascii = |zero: usize| {
        units.iter().filter(|unit| unit[zero] == 0 && unit[1 - zero].is_ascii_graphic()).count()
    };
    let follows_an_8_bit_line = bytes[..first_zero]
        .windows(2)
        .any(|pair| pair[0].is_ascii_digit() && b"\r\n".contains(&pair[1]));
    let codec = if ascii(1) >= ascii(0) { UTF_16LE } else { UTF_16BE };
    (ascii(0).max(ascii(1)) >= 2 && !follows_an_8_bit_line).then_some(codec)
}

/// The cards of a baseline. One that is a card of `deck` under another guess gets the deck's name.
pub(crate) fn with_todays_names(baseline: &Deck, deck: &Deck) -> Vec<Card> {
    let mut by_bytes = BTreeMap::new();
    for card in unmatched(deck, baseline).flatten() {
        by_bytes.extend(spellings(card.name()).map(|bytes| (bytes, card)));
    }
    let renamed = |(original, stray): (&Card, Option<&Card>)| {
        let same =
            stray.and_then(|stray| spellings(stray.name()).find_map(|bytes| by_bytes.get(&bytes)));
        same.unwrap_or(&original).with_powers(original.powers())
    };
    baseline.cards().iter().zip(unmatched(baseline, deck)).map(renamed).collect()
}

/// Each card of `deck`, unless the `other` has one of that name.
fn unmatched<'a>(deck: &'a Deck, other: &Deck) -> impl Iterator<Item = Option<&'a Card>> {
    let names: BTreeSet<_> = other.cards().iter().map(|card| Card::name_key(card.name())).collect();
    deck.cards()
        .iter()
        .map(move |card| (!names.contains(&Card::name_key(card.name()))).then_some(card))
}

//! Any bytes are refused in words that are safe to print, or are a deck that can be saved.
#![no_main]

use tabletop::text::is_control;
use wgg_core::{Card, Deck};
use wgg_store::CardFile;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    match CardFile::parse(bytes) {
        Ok(file) => {
            assert_printable(file.warnings());
            save_and_read_back(file.clone(), bytes);
            add_and_remove(file);
        }
        Err(problems) => {
            assert!(!problems.0.is_empty());
            assert_printable(&problems.0);
        }
    }
});

fn assert_printable(messages: &[impl ToString]) {
    for message in messages.iter().map(ToString::to_string) {
        assert!(!message.contains(is_control), "{message:?}");
    }
}

fn assert_reads_as(file: &CardFile, cards: &[Card]) {
    assert_eq!(CardFile::parse(file.bytes()).expect("a saved file is valid").deck().cards(), cards);
}

fn save_and_read_back(mut file: CardFile, bytes: &[u8]) {
    let first = file.deck().clone();
    file.set_powers(&first).expect("an unchanged deck can be saved");
    assert_eq!(file.bytes(), bytes);

    // As in play, powers move from card to card and the totals stay.
    let next_cards = first.cards().iter().cycle().skip(1);
    let played = first.cards().iter().zip(next_cards);
    let played = played.map(|(card, next)| card.with_powers(next.powers())).collect();
    let played = Deck::new(played).expect("the totals are the same");
    match file.set_powers(&played) {
        Ok(()) => assert_reads_as(&file, played.cards()),
        Err(why) => assert!(ends_like_totals(&played), "{why}"),
    }
}

/// Whether the last card has the sums of the others. A save that would turn it into a row of
/// totals is refused.
fn ends_like_totals(deck: &Deck) -> bool {
    deck.cards()
        .last()
        .is_some_and(|last| last.powers().0.map(|power| 2 * power) == deck.totals().0)
}

/// Either change may be refused, but one that is made must read back.
fn add_and_remove(mut file: CardFile) {
    let mut cards = file.deck().cards().to_vec();
    let nike = Card::new("Nike", "\"Victory\", winged", [1, 200, 3, 4]).expect("it is valid");
    if file.add(nike.clone()).is_ok() {
        cards.push(nike);
    }
    if cards.first().is_some_and(|first| file.remove(first.name()).is_ok()) {
        cards.remove(0);
    }
    assert_reads_as(&file, &cards);
}

//! What the workspace's tests and benchmarks share. It is not published.

pub mod arbitrary;
pub mod released;
pub mod sandbox;
#[cfg(unix)]
pub mod terminal;

pub use tabletop_testing::History;

use wgg_core::{Card, Deck, Hand, Powers, Rules, WarOfGods};

/// The hands of the sample game, by seat.
pub const SAMPLE_HANDS: [Hand; 2] = [
    [Powers([30, 15, 40, 10]), Powers([20, 50, 15, 20]), Powers([55, 25, 15, 15])],
    [Powers([20, 10, 10, 50]), Powers([40, 20, 55, 5]), Powers([40, 10, 10, 20])],
];

/// A deck of nameless gods with these powers.
pub fn deck_of(powers: &[Powers]) -> Deck {
    let card = |(at, &powers): (usize, &Powers)| Card::new(&format!("God {at}"), "", powers);
    let cards = powers.iter().enumerate().map(card).collect::<Result<_, _>>();
    Deck::new(cards.expect("the names are valid")).expect("the powers are within the limits")
}

/// The path of a file in this crate's `tests/data`, or of the sample game, which the manual links.
pub fn data(name: &str) -> String {
    let name = if name == "sample.jsonl" { "../../../../../data/sample-game.jsonl" } else { name };
    format!("{}/tests/data/{name}", env!("CARGO_MANIFEST_DIR"))
}

/// A game with the six cards of the sample game.
pub fn sample_war() -> WarOfGods {
    WarOfGods::new(deck_of(SAMPLE_HANDS.as_flattened()), Rules::default()).expect("it is playable")
}

#[cfg(doctest)]
#[doc = include_str!("../../../../docs/embedding.md")]
struct EmbeddingExamples;

#[cfg(doctest)]
#[doc = include_str!("../../../../README.md")]
struct ReadmeExamples;

#[cfg(doctest)]
#[doc = include_str!("../../../../docs/new-game.md")]
struct NewGameExamples;

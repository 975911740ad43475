//! What the workspace's tests and benchmarks share. It is not published.

pub mod arbitrary;
pub mod released;
pub mod sandbox;
#[cfg(unix)]
pub mod terminal;

use tabletop::{Decider, Game, RandomBot, Step, Table};
use wgg_core::{Card, Deck, Hand, Powers, Rules, WarOfGods};

/// Each step of a game with the table before it, and then the table at the end.
pub type History<G> = (Vec<(Table<G>, Step<G>)>, Table<G>);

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

/// The path of a file in this crate's `tests/data`.
pub fn data(name: &str) -> String {
    format!("{}/tests/data/{name}", env!("CARGO_MANIFEST_DIR"))
}

/// A game with the six cards of the sample game.
pub fn sample_war() -> WarOfGods {
    WarOfGods::new(deck_of(SAMPLE_HANDS.as_flattened()), Rules::default()).expect("it is playable")
}

/// Plays to the end, and returns each step with the table as it was before it.
pub fn history<G: Game>(table: Table<G>, deciders: &mut [impl Decider<G>]) -> History<G> {
    let tabletop_testing::History { steps, end } = tabletop_testing::History::play(table, deciders);
    (steps, end)
}

/// The [`history`] of a game between random bots.
pub fn random_history<G: Game>(game: G, seed: u64) -> History<G> {
    history(Table::new(game, seed), &mut vec![RandomBot; G::SEATS])
}

#[cfg(doctest)]
#[doc = include_str!("../../../../docs/embedding.md")]
struct EmbeddingExamples;

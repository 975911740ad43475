//! What the tests and benchmarks of this crate share. It is not published.

pub mod plain_solver;
pub mod timing;

use wgg_core::{Card, Deck, Hand, Powers};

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

//! Property tests for your own game or bot. Call one from a `#[test]`.
//!
//! ```
//! use marble_core::MarbleMaster;
//!
//! tabletop_testing::check_game(MarbleMaster::default());
//! tabletop_testing::check_decider(MarbleMaster::default(), || marble_bots::Greedy);
//! ```
//!
//! Each plays 16 games, the same ones in every run. The environment variable `PROPTEST_CASES` sets
//! another number, and `PROPTEST_RNG_SEED` chooses other games. A failure is a panic that names the
//! broken rule and the game's seed.

mod decider;
mod history;
mod moves;
mod saving;
mod secrecy;

pub use {decider::check_decider_once, history::History};

use proptest::prelude::{Strategy, any};
use proptest::test_runner::{Config, RngSeed, TestRunner, contextualize_config};
use tabletop::{Decider, Game, Interactive, Random};

const CASES: u32 = 16;

/// Checks a game that has not begun against the contract, in games between random players.
///
/// - Each game ends within 100,000 moves, and its seed repeats it.
/// - The legal moves are those that the game accepts, and a refusal changes nothing.
/// - A seat's view and its events keep the same secrets.
/// - A record replays, a saved session goes on as before, and views and events are JSON.
///
/// # Panics
/// If the game breaks one of those rules.
pub fn check_game<G: Interactive>(game: G) {
    check(CASES, any::<u64>().no_shrink(), |seed| check_game_once(game.clone(), seed));
}

/// Checks the deciders that `make` gives, at every seat of a game that has not begun.
///
/// - Each move is legal, and depends on no randomness but the seat's stream.
/// - Nothing from an earlier game affects a choice.
/// - A resumed game goes on as the unbroken one did.
/// - A decider that says that it does not [listen](Decider::listens) needs no events.
///
/// # Panics
/// If the decider breaks one of those rules.
pub fn check_decider<G: Game, D: Decider<G>>(game: G, make: impl Fn() -> D) {
    check(CASES, any::<u64>().no_shrink(), |seed| check_decider_once(game.clone(), seed, &make));
}

/// One of the games of [`check_game`].
pub fn check_game_once<G: Interactive>(game: G, seed: u64) {
    let (history, random) = (&History::random(game, seed), &mut Random::new(seed));
    history.check_repeats();
    moves::check_nothing_panics(history);
    moves::check(history, random);
    secrecy::check(history, random);
    saving::check(history, random);
}

/// Checks a property on `cases` inputs, unless the environment says otherwise. Gives their number.
pub fn check<S: Strategy>(cases: u32, inputs: S, property: impl Fn(S::Value)) -> u32 {
    let defaults = Config { failure_persistence: None, ..Config::with_cases(cases) };
    let config = contextualize_config(Config { rng_seed: RngSeed::Fixed(1), ..defaults });
    let cases = config.cases;
    let held = TestRunner::new(config).run(&inputs, |input| {
        property(input);
        Ok(())
    });
    held.unwrap_or_else(|failure| panic!("{failure}"));
    cases
}

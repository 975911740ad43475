//! What every decider must do.

use crate::History;
use tabletop::{Decider, Game, Move, Random, RandomBot, Table, Watcher};

/// One of the games of [`check_decider`](crate::check_decider). The seed chooses the seat.
pub fn check_decider_once<G: Game, D: Decider<G>>(game: G, seed: u64, make: impl Fn() -> D) {
    let seat = (seed % G::SEATS as u64) as usize;
    let start = Table::new(game.clone(), seed);
    let play = |table: &Table<G>, decider: &mut D| {
        History::play(table.clone(), &mut among_random_bots(decider, seat))
    };

    let first = play(&start, &mut make());
    assert!(play(&start, &mut make()) == first, "the same seed gave another game");

    let mut reused = make();
    play(&Table::numbered(game, seed, 2), &mut reused);
    assert!(play(&start, &mut reused) == first, "an earlier game changed the decider's choices");

    // A table makes no events when nobody listens.
    if !reused.listens() {
        let (mut decider, mut moves) = (make(), Moves(Vec::new()));
        _ = start.clone().play_watched(&mut among_random_bots(&mut decider, seat), &mut moves);
        assert!(
            first.steps.iter().map(|(_, step)| step.played).eq(moves.0),
            "the decider says that it does not listen, but it needs its events"
        );
    }

    let cut = Random::new(seed).below(first.steps.len() as u32) as usize;
    let (mut table, mut resumed) = (start, make());
    let deciders = &mut among_random_bots(&mut resumed, seat);
    table.start(deciders).expect("it has started before");
    for (moves, (_, real)) in first.steps.iter().enumerate() {
        let step = match moves < cut {
            true => table.catch_up(real.played, deciders),
            false => table.step(deciders),
        };
        assert!(
            step.is_ok_and(|step| step == *real && step.tell(deciders).is_ok()),
            "a game that was resumed after {cut} moves went on differently: see catch_up"
        );
    }
}

fn among_random_bots<G: Game>(
    decider: &mut impl Decider<G>,
    seat: usize,
) -> Vec<Box<dyn Decider<G> + '_>> {
    let mut deciders: Vec<Box<dyn Decider<G>>> = Vec::new();
    deciders.resize_with(G::SEATS, || Box::new(RandomBot));
    deciders[seat] = Box::new(decider);
    deciders
}

struct Moves<G: Game>(Vec<Move<G>>);

impl<G: Game> Watcher<G> for Moves<G> {
    fn moved(&mut self, played: &Move<G>, _: &G) {
        self.0.push(*played);
    }
}

//! Simulations that fail, are interrupted, or have more threads than games.

use marble_core::{Action, MarbleMaster, Rules, View};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use tabletop::{Decider, Game, Move, Outcome, Random, RandomBot, Seat, Stop, Table, decide_with};
use tabletop_arena::{Report, Sim, Statistic};

type Marble = MarbleMaster;

#[derive(Clone, Debug, Default, PartialEq)]
struct Moves(u64);

impl Statistic<Marble> for Moves {
    fn moved(&mut self, _: &Move<Marble>, _: &Marble) {
        self.0 += 1;
    }

    fn ended(&mut self, _: &Marble, _: Outcome) {}

    fn merge(&mut self, other: Self) {
        self.0 += other.0;
    }
}

/// Plays at random, but fails in about one game in 1,500.
#[derive(Clone, Copy, Default)]
struct Flaky {
    listens: bool,
    fails_to_close: bool,
    is_sound: bool,
    doomed: bool,
}

impl Decider<Marble> for Flaky {
    fn start(&mut self, _: Seat, _: &Rules, random: &mut Random) -> Result<(), Stop> {
        self.doomed = random.below(1_500) == 0 && !self.is_sound;
        Ok(())
    }

    fn decide(&mut self, view: &View, random: &mut Random) -> Result<Action, Stop> {
        let action = Marble::random_legal(view, random).filter(|_| !self.doomed);
        action.ok_or(Stop::NoMove)
    }

    fn close(&mut self) -> Result<(), Stop> {
        if self.fails_to_close { Err(Stop::failed("broke")) } else { Ok(()) }
    }

    fn listens(&self) -> bool {
        self.listens
    }
}

fn against_random<'a, D: Decider<Marble> + 'a>(
    game: Marble,
    make: impl Fn() -> D + Sync + 'a,
) -> Sim<'a, Marble> {
    (0..3).fold(Sim::new(game, 1).entry(make), |sim, _| sim.entry(|| RandomBot))
}

fn sim(bot: Flaky) -> Sim<'static, Marble> {
    Sim { first_game: 51, rotate: true, ..against_random(Marble::default(), move || bot) }
}

fn counting(sim: &Sim<Marble>) -> (Report, Moves) {
    let partial = sim.run_to_failure(Moves(0)).unwrap();
    assert!(partial.failure.is_none());
    (partial.report, partial.counts)
}

#[test]
fn a_failure_keeps_exactly_the_games_before_it() {
    let fails = |number: u64| {
        let mut seats = [Flaky { is_sound: true, ..Flaky::default() }; 4];
        seats[(number as usize - 1) % 4].is_sound = false;
        Table::numbered(Marble::default(), 1, number).play(&mut seats).is_err()
    };
    let first = (51..).find(|&number| fails(number)).unwrap();
    assert!(first > 200, "{first}");
    let before = counting(&sim(Flaky::default()).games(first - 51));
    for (threads, listens) in [1, 2, 7].into_iter().flat_map(|n| [(n, false), (n, true)]) {
        let sim = Sim { games: 100_000, threads, ..sim(Flaky { listens, ..Flaky::default() }) };
        let partial = sim.run_to_failure(Moves(0)).unwrap();
        assert_eq!(partial.failure.unwrap().game_number, first);
        assert_eq!((partial.report, partial.counts), before);
    }
}

#[test]
fn a_failure_to_close_takes_back_the_last_game() {
    let sound = Flaky { is_sound: true, ..Flaky::default() };
    let before = counting(&sim(sound).games(49));
    for listens in [false, true] {
        let sim =
            Sim { games: 50, threads: 1, ..sim(Flaky { listens, fails_to_close: true, ..sound }) };
        let partial = sim.run_to_failure(Moves(0)).unwrap();
        assert_eq!(partial.failure.unwrap().game_number, 100);
        assert_eq!((partial.report, partial.counts), before);
    }
}

#[test]
fn an_interruption_stops_a_game_before_its_next_move() {
    let (flag, asked) = (Arc::new(AtomicBool::new(false)), AtomicU64::new(0));
    let interrupter = || {
        decide_with::<Marble>(|view, random| {
            asked.fetch_add(1, Relaxed);
            flag.store(true, Relaxed);
            Marble::random_legal(view, random)
        })
    };
    let sim = against_random(Marble::default(), interrupter);
    let (report, moves) = counting(&Sim { threads: 1, interrupt: flag.clone(), ..sim });
    assert_eq!((report.games, moves.0, asked.load(Relaxed)), (0, 0, 1));
}

#[test]
fn there_are_no_more_threads_than_games() {
    let threads = AtomicU64::new(0);
    let sim = against_random(Marble::default(), || {
        threads.fetch_add(1, Relaxed);
        RandomBot
    });
    assert_eq!(Sim { games: 3, threads: 1_024, ..sim }.run().unwrap().games, 3);
    assert!(threads.load(Relaxed) <= 3);
}

//! Games that go on when a player fails.

use marble_core::{Action, Event, MarbleMaster, View};
use std::sync::atomic::AtomicBool;
use tabletop::{Decider, Game, PlayError, Random, RandomBot, Seat, Stop, Table};
use tabletop_arena::{GameResult, play_with_forfeits};

#[derive(Clone, Copy, PartialEq)]
enum Bot {
    Sound,
    Deaf,
    Cheat,
}

impl Decider<MarbleMaster> for Bot {
    fn decide(&mut self, view: &View, random: &mut Random) -> Result<Action, Stop> {
        match self {
            Self::Cheat => Ok(Action::Order([Seat::new(0); 4])),
            _ => MarbleMaster::random_legal(view, random).ok_or(Stop::NoMove),
        }
    }

    fn observe(&mut self, _: &Event) -> Result<(), Stop> {
        if *self == Self::Deaf { Err(Stop::failed("deaf")) } else { Ok(()) }
    }
}

/// Checks that the game is the one that `random` plays in every seat.
fn play(mut bots: [Bot; 4], seed: u64) -> GameResult<MarbleMaster> {
    let [mut table, mut expected] = [(); 2].map(|()| Table::new(MarbleMaster::default(), seed));
    let (mut watched, mut made) = (Vec::new(), Vec::new());
    let watch = |step: &tabletop::Step<_>| watched.push(step.played);
    let result = play_with_forfeits(&mut table, &mut bots, &AtomicBool::new(false), watch).unwrap();
    let outcome = expected.play_watched(&mut [RandomBot; 4], |&played| made.push(played)).unwrap();
    assert_eq!((result.outcome, watched), (outcome, made));
    result
}

#[test]
fn with_no_failure_there_is_no_forfeit() {
    let result = play([Bot::Sound; 4], 1);
    assert!(result.forfeits.is_empty() && result.winner().is_some());
}

#[test]
fn every_seat_that_fails_forfeits_and_cannot_win() {
    let mut winners = Vec::new();
    for seed in 0..20 {
        let result = play([Bot::Deaf, Bot::Cheat, Bot::Deaf, Bot::Sound], seed);
        let seats: Vec<_> = result.forfeits.iter().map(|it| it.seat.index()).collect();
        assert_eq!(seats, [0, 2, 1]);
        assert_eq!(result.forfeits[1].cause.to_string(), "seat 2 stopped: deaf");
        assert_eq!(result.forfeits[1].moves, 1);
        assert!(matches!(result.forfeits[2].cause, PlayError::Illegal { .. }));
        winners.push(result.winner().map(Seat::index));
    }
    winners.sort();
    winners.dedup();
    assert_eq!(winners, [None, Some(3)]);
}

#[test]
fn an_interruption_is_not_a_forfeit() {
    let mut table = Table::new(MarbleMaster::default(), 1);
    let result = play_with_forfeits(&mut table, &mut [RandomBot; 4], &true.into(), |_| ());
    assert!(matches!(result, Err(PlayError::Stopped { stop: Stop::Quit, .. })));
}

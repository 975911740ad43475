//! Games that go on when a player fails.

use marble_core::{Action, Event, MarbleMaster, View};
use std::sync::atomic::AtomicBool;
use tabletop::{Decider, Game, PlayError, Random, RandomBot, Seat, Stop, Table};
use tabletop::{Log, record::Header};
use tabletop_league::{Entry, Forfeit, League, play_with_forfeits};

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
fn play(mut bots: [Bot; 4], seed: u64) -> Vec<Forfeit<MarbleMaster>> {
    let [mut table, mut expected] = [(); 2].map(|()| Table::new(MarbleMaster::default(), seed));
    let [mut log, mut made] = [(); 2].map(|()| Log::new(Header::of(&table)));
    let forfeits = play_with_forfeits(&mut table, &mut bots, &AtomicBool::new(false), &mut log);
    expected.play_watched(&mut [RandomBot; 4], &mut made).unwrap();
    assert!(log.outcome().is_some() && log == made);
    forfeits.unwrap()
}

#[test]
fn with_no_failure_there_is_no_forfeit() {
    assert!(play([Bot::Sound; 4], 1).is_empty());
}

#[test]
fn every_seat_that_fails_forfeits() {
    for seed in 0..20 {
        let forfeits = play([Bot::Deaf, Bot::Cheat, Bot::Deaf, Bot::Sound], seed);
        let seats: Vec<_> = forfeits.iter().map(|forfeit| forfeit.seat.index()).collect();
        assert_eq!(seats, [0, 2, 1]);
        assert_eq!(forfeits[1].cause.to_string(), "seat 2 stopped: deaf");
        assert_eq!(forfeits[1].moves, 1);
        assert!(matches!(forfeits[2].cause, PlayError::Illegal { .. }));
    }
}

#[test]
fn an_interruption_is_not_a_forfeit() {
    let mut table = Table::new(MarbleMaster::default(), 1);
    let log = &mut Log::new(Header::of(&table));
    let result = play_with_forfeits(&mut table, &mut [RandomBot; 4], &true.into(), log);
    assert!(matches!(result, Err(PlayError::Stopped { stop: Stop::Quit, .. })));
}

#[test]
fn a_seat_that_forfeits_cannot_win() {
    let (folder, names) = (tempfile::tempdir().unwrap(), ["random", "careless", "greedy", "deaf"]);
    let roster = marble_bots::roster().with("deaf", || Bot::Deaf);
    let entries = names.map(Entry::built_in).into();
    let league = League::<marble_text::MarbleNarrator>::new(MarbleMaster::default(), entries);
    let standings = League { roster, games: 200, ..league }.run(folder.path()).unwrap();
    let standings = serde_json::to_string(&standings).unwrap();
    let games = std::fs::read_to_string(folder.path().join("games.jsonl")).unwrap();
    let mut forfeits = 0;
    for game in games.lines().map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap()) {
        for forfeit in game["forfeits"].as_array().into_iter().flatten() {
            assert_ne!(game["winner"], forfeit["seat"]);
            forfeits += 1;
        }
    }
    assert!(forfeits >= 20, "{standings}");
}

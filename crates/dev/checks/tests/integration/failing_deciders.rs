//! One decider's failure keeps nothing from the others.

use tabletop::{Decider, Game, Outcome, PlayError, Random, RandomBot, Seat, Stop, Table};
use tabletop_checks::History;
use wgg_core::{Action, Event, PLAYER, Rules, View, WarOfGods};

/// Plays at random and notes what it is told.
#[derive(Clone, Default)]
struct Listener {
    /// It fails once it has heard this many events.
    fails_after: Option<usize>,
    started: bool,
    heard: Vec<Event>,
    outcome: Option<Outcome>,
}

impl Listener {
    fn status(&self) -> Result<(), Stop> {
        match self.fails_after {
            Some(count) if self.heard.len() >= count => Err(Stop::failed("broken")),
            _ => Ok(()),
        }
    }
}

impl Decider<WarOfGods> for Listener {
    fn decide(&mut self, view: &View, random: &mut Random) -> Result<Action, Stop> {
        Decider::<WarOfGods>::decide(&mut RandomBot, view, random)
    }

    fn start(&mut self, _: Seat, _: &Rules, _: &mut Random) -> Result<(), Stop> {
        self.started = true;
        self.status()
    }

    fn observe(&mut self, event: &Event) -> Result<(), Stop> {
        self.heard.push(*event);
        self.status()
    }

    fn end(&mut self, outcome: Outcome) -> Result<(), Stop> {
        self.outcome = Some(outcome);
        self.status()
    }

    fn close(&mut self) -> Result<(), Stop> {
        self.status()
    }
}

fn play_by_steps(
    table: &mut Table<WarOfGods>,
    seats: &mut [Listener],
) -> Result<Outcome, PlayError<WarOfGods>> {
    table.start(seats)?;
    loop {
        table.step(seats)?.tell(seats)?;
        if let Some(outcome) = table.turn().outcome() {
            return Ok(outcome);
        }
    }
}

#[test]
fn the_other_seat_hears_all_of_the_move_in_which_one_fails() {
    let History { steps, end } = History::random(WarOfGods::default(), 3);
    let events_before = |game: &WarOfGods| -> Vec<Event> {
        let made = steps.iter().take_while(|(before, _)| before.game() != game);
        made.flat_map(|(_, step)| step.seen_by(PLAYER).copied()).collect()
    };
    for count in 0..=events_before(end.game()).len() {
        for play in [play_by_steps, |table: &mut Table<_>, seats: &mut [_]| table.play(seats)] {
            let failing = Listener { fails_after: Some(count), ..Listener::default() };
            let mut seats = [failing, Listener::default()];
            let mut table = Table::new(WarOfGods::default(), 3);
            let error = play(&mut table, &mut seats).unwrap_err();
            assert_eq!(error.to_string(), "seat 0 stopped: broken");
            assert!(seats[1].started);
            assert_eq!(seats[1].heard, events_before(table.game()));
            assert_eq!(seats[1].outcome, table.game().turn().outcome());
        }
    }
}

#[test]
fn close_reaches_a_decider_through_every_wrapper() {
    let close =
        |mut decider: Box<dyn Decider<WarOfGods> + '_>| Decider::close(&mut decider).is_ok();
    let mut failing = Listener { fails_after: Some(0), ..Listener::default() };
    assert!(!close(Box::new(Some(&mut failing))));
    assert!(close(Box::new(None::<Listener>)));
    assert!(close(Box::new(RandomBot)));
}

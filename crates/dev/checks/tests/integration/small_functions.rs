//! Library functions that no larger test pins down.

#[test]
fn guessed_moves_lead_to_the_view() {
    use marble_core::{Game, MarbleMaster, Random, SEATS, Table};

    let mut table = Table::new(MarbleMaster::default(), 7);
    let events: Vec<_> = table.roll().unwrap().seen_by(SEATS[0]).copied().collect();
    let view = table.view(SEATS[0]);
    let mut guess = MarbleMaster::default();
    for played in MarbleMaster::moves_consistent_with(&view, &events, &mut Random::new(1)).unwrap()
    {
        guess.apply(played, &mut |_, _| ()).unwrap();
    }
    assert_eq!(guess.view(SEATS[0]), view);
}

#[test]
fn multipliers_name_their_cards() {
    use marble_core::{Action, Rules};

    let decoy = Rules::default().cards_for([0, 1, 3, 5, 7, -1, -2]).map(Action::Place);
    assert!(decoy.is_some());
    assert_eq!(Rules::default().cards_for([7; 7]), None);
}

#[test]
fn reports_of_separate_ranges_add_up_to_the_whole() {
    use marble_core::{MarbleMaster, RandomBot};
    use tabletop_arena::Sim;

    let sim =
        || (0..4).fold(Sim::new(MarbleMaster::default(), 42), |sim, _| sim.entry(|| RandomBot));
    let mut report = sim().games(60).run().unwrap();
    report.merge(&Sim { first_game: 61, games: 40, ..sim() }.run().unwrap());
    assert_eq!(report, sim().games(100).run().unwrap());
}

#[test]
fn seconds_are_read_within_their_range() {
    use std::time::Duration;

    assert_eq!(tabletop_text::seconds("0.5", 0.0..=60.0), Ok(Duration::from_millis(500)));
    assert!(tabletop_text::seconds("61", 0.0..=60.0).is_err());
}

#[test]
fn the_expert_can_improve_on_some_move() {
    use wgg_core::{Advisor, Game, PLAYER, Random, Table, WarOfGods};
    let mut table = Table::new(WarOfGods::default(), 42);
    table.roll().unwrap();
    let (view, expert) = (table.view(PLAYER), wgg_bots::Expert::default());
    let judge = |played| expert.improve_on(&view, played, &mut Random::new(1));
    let worst =
        WarOfGods::legal(&view).filter_map(judge).map(|better| better.gain).fold(0.0, f64::max);
    assert!(worst > 0.0);
}

#[test]
fn a_fork_takes_two_words_however_much_it_is_used() {
    use tabletop::Random;
    let (mut short, mut long) = (Random::new(42), Random::new(42));
    short.fork().word();
    long.fork().shuffle(&mut [0; 100]);
    assert_eq!(short, long);
}

#[test]
fn a_table_can_be_stopped_at_a_move() {
    use marble_core::{MarbleMaster, Move, RandomBot, Table};
    struct UntilASeatMoves(bool);
    impl tabletop::Watcher<MarbleMaster> for UntilASeatMoves {
        fn moved(&mut self, played: &Move<MarbleMaster>, _: &MarbleMaster) {
            assert!(!self.0);
            self.0 = played.seat().is_some();
        }
        fn wants_to_stop(&self) -> bool {
            self.0
        }
    }
    let mut table = Table::new(MarbleMaster::default(), 42);
    let outcome = table.play_watched(&mut [RandomBot; 4], &mut UntilASeatMoves(false)).unwrap();
    assert_eq!((outcome, table.turn().outcome()), (None, None));
}

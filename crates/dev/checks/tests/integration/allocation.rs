//! Memory does not grow with the number of moves or games.

use allocation_counter::measure;
use marble_core::MarbleMaster;
use tabletop::record::Reader;
use tabletop::{Decider, Game, RandomBot, Table};
use tabletop_checks::data;
use wgg_core::WarOfGods;

/// Hears every event, so that events are really made.
struct Listener<D>(D);

impl<G: Game, D: Decider<G>> Decider<G> for Listener<D> {
    fn decide(
        &mut self,
        view: &G::View,
        random: &mut tabletop::Random,
    ) -> Result<G::Action, tabletop::Stop> {
        self.0.decide(view, random)
    }
}

fn allocations<G: Game>(game: &G, mut deciders: Vec<Box<dyn Decider<G>>>) -> u64 {
    let mut table = Table::new(game.clone(), 1);
    let play = || {
        for game_number in 1..=200 {
            table.restart(game, game_number);
            table.play(&mut deciders).unwrap();
        }
    };
    measure(play).count_total
}

#[test]
fn playing_allocates_nothing() {
    let (marble, war) = (MarbleMaster::default(), WarOfGods::default());
    assert_eq!(allocations(&marble, (0..4).map(|_| Box::new(RandomBot) as _).collect()), 0);
    assert_eq!(
        allocations(
            &marble,
            (0..4).map(|_| Box::new(Listener(marble_bots::Greedy)) as _).collect()
        ),
        0
    );
    assert_eq!(allocations(&war, vec![Box::new(RandomBot), Box::new(RandomBot)]), 0);
    assert_eq!(
        allocations(&war, vec![Box::new(Listener(wgg_bots::Greedy)), Box::new(RandomBot)]),
        0
    );
    let boxing = || drop(std::hint::black_box(Box::new(1)));
    assert_eq!(measure(boxing).count_total, 1, "the counter works");
}

#[test]
fn reading_a_record_takes_no_more_memory_for_more_games() {
    let peak = |times: usize| {
        let record = std::fs::read(data("original.jsonl")).unwrap().repeat(times);
        let read = || Reader::<MarbleMaster, _>::new(&record[..]).for_each(|log| _ = log.unwrap());
        measure(read).bytes_max
    };
    assert_eq!(peak(1), peak(20));
}

//! A game inside a loop that must never block, as in a GUI or a server.

use marble_core::*;
use std::collections::VecDeque;

const PERSON: Seat = SEATS[0];

/// Makes at most one move, and says whether the game goes on.
fn frame(table: &mut Table<MarbleMaster>, clicks: &mut VecDeque<Action>) -> bool {
    let step = match table.turn() {
        Turn::Over(_) => return false,
        Turn::Chance => table.roll(),
        Turn::Seat(PERSON) => match clicks.pop_front() {
            Some(action) => table.act(PERSON, action),
            None => return true,
        },
        Turn::Seat(_) => table.ask(&mut RandomBot),
    };
    match step {
        Ok(step) => step.seen_by(PERSON).for_each(|event| println!("{event:?}")),
        Err(refusal) => println!("{refusal}"), // The game is unchanged.
    }
    true
}

fn main() {
    let (mut table, mut clicks) = (Table::new(MarbleMaster::default(), 42), VecDeque::new());
    let mut frames = 0;
    while frame(&mut table, &mut clicks) {
        frames += 1;
        // Stands in for a person, who now and then clicks the first button on offer.
        if frames % 60 == 0 {
            clicks.extend(MarbleMaster::legal(&table.view(PERSON)).next());
        }
    }
}

#[test]
fn it_runs() {
    main();
}

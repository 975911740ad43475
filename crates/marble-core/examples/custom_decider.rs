//! A player that picks the highest open slot, and leaves its other decisions to chance.

use marble_core::*;

struct HighSlot;

impl Decider<MarbleMaster> for HighSlot {
    fn decide(&mut self, view: &View, random: &mut Random) -> Result<Action, Stop> {
        let action = match view.asked() {
            Some(Decision::Pick) => view.open_slots().last().copied().map(Action::Pick),
            _ => MarbleMaster::random_legal(view, random),
        };
        action.ok_or(Stop::NoMove)
    }
}

fn main() -> Result<(), PlayError<MarbleMaster>> {
    let mut seats: [&mut dyn Decider<_>; 4] =
        [&mut HighSlot, &mut RandomBot, &mut RandomBot, &mut RandomBot];
    let mut table = Table::new(MarbleMaster::default(), 42);
    let outcome = table.play(&mut seats)?;
    println!("{outcome:?} with {:?}", table.game().marbles());
    Ok(())
}

#[test]
fn it_runs() {
    main().unwrap();
}

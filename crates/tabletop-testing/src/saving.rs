//! What is written reads back: records, saved sessions, and the JSON that outside bots get.

use crate::History;
use serde::{Serialize, de::DeserializeOwned};
use std::fmt::Debug;
use tabletop::{Interactive, Random, Roster, Seat};
use tabletop_session::{RecordedSeries, Seating, Session};

pub(crate) fn check<G: Interactive>(history: &History<G>, random: &mut Random) {
    let start = history.start();
    let seating =
        Seating::new(Roster::default(), vec!["random"; G::SEATS]).expect("it is built in");
    let mut session = Session::new(start.game().clone(), start.seed(), seating);
    let cut = random.below(history.steps.len() as u32) as usize;
    let mut saved = session.save();
    while session.advance().expect("the game has been played before").is_some() {
        if session.log().move_count() == cut {
            saved = session.save();
        }
    }

    let record = RecordedSeries::<G>::read(session.log().record().as_bytes());
    let record = record.unwrap_or_else(|why| panic!("the game's record cannot be read: {why}"));
    assert!(
        record.last.last_position() == *history.end.game(),
        "the game's record replays to another game"
    );
    let summary = serde_json::to_string(&session.game().summary());
    assert!(summary.is_ok(), "the game's standing must be a JSON object: {summary:?}");

    let mut restored = Session::<G>::restore(&saved, Roster::default())
        .unwrap_or_else(|why| panic!("a saved game cannot be restored: {why}"));
    assert!(
        restored.run().is_ok() && restored.log() == session.log(),
        "a game that was saved after {cut} moves went on differently"
    );

    check_json(start.game().rules());
    for (table, step) in &history.steps {
        step.events.iter().for_each(check_json);
        Seat::all(G::SEATS + 1).for_each(|seat| check_json(&table.view(seat)));
    }
}

fn check_json<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: &T) {
    let read = serde_json::to_string(value).and_then(|json| serde_json::from_str::<T>(&json));
    assert!(read.as_ref().ok() == Some(value), "{value:?} comes back from JSON as {read:?}");
}

//! Sessions that releases saved, in their second game and with an answer held.

use std::fs::read_to_string;
use tabletop::{Interactive, Roster, Seat};
use tabletop_checks::released::stored_by;
use tabletop_session::{Answer, Session};

fn restores_and_plays_on<G: Interactive>(version: &str, roster: Roster<G>) {
    let stored = |end: &str| {
        read_to_string(stored_by(version, &format!("sessions/{}{end}", G::NAME))).unwrap()
    };
    let mut session = Session::restore(&stored(".json"), roster).unwrap();
    assert!(session.held(Seat::new(0)).is_some());
    while session.outcome().is_none() {
        for seat in Seat::all(G::SEATS) {
            if let Some(question) = session.question(seat) {
                let first = G::legal_nth(&question.view, 0);
                session.submit(seat, first.map_or(Answer::Ready, Answer::Move)).unwrap();
            }
        }
        session.run().unwrap();
    }
    assert_eq!(session.save(), stored("-at-end.json"));
}

#[test]
fn a_saved_session_plays_on_to_the_released_end() {
    for version in ["0.1.1", "0.1.2"] {
        restores_and_plays_on(version, marble_bots::roster());
        restores_and_plays_on(version, wgg_bots::roster());
    }
}

//! Run once, in this folder, against the released libraries.

use marble_core::MarbleMaster;
use std::fs;
use tabletop::{Interactive, Roster, Seat};
use tabletop_session::{Answer, Seating, Session};
use wgg_core::WarOfGods;

/// Gives the first legal answer for each of `seats` that is asked.
fn answer<G: Interactive>(session: &mut Session<G>, seats: usize) {
    for seat in Seat::all(seats) {
        if let Some(question) = session.question(seat) {
            let first = G::legal_nth(&question.view, 0);
            session.submit(seat, first.map_or(Answer::Ready, Answer::Move)).unwrap();
        }
    }
}

fn play_out<G: Interactive>(session: &mut Session<G>) {
    while session.outcome().is_none() {
        answer(session, G::SEATS);
        session.run().unwrap();
    }
}

/// Saves a second game, with one answer held, and then the same game at its end.
fn save<G: Interactive + Default>(roster: Roster<G>, players: &[&str]) {
    let mut session = Session::new(G::default(), 6, Seating::new(roster, players).unwrap());
    play_out(&mut session);
    session.next_game(G::default());
    session.run().unwrap();
    answer(&mut session, 1);
    fs::write(format!("sessions/{}.json", G::NAME), session.save()).unwrap();
    play_out(&mut session);
    fs::write(format!("sessions/{}-at-end.json", G::NAME), session.save()).unwrap();
}

fn main() {
    fs::create_dir("sessions").unwrap();
    save::<MarbleMaster>(marble_bots::roster(), &["human", "human", "careless", "random"]);
    save::<WarOfGods>(wgg_bots::roster(), &["human", "greedy"]);
}

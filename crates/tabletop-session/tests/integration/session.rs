//! A session plays the game that a table plays, keeps secrets, and survives a restart.

use marble_core::{MarbleMaster, Rules, SEATS};
use tabletop::{Game, Interactive, Roster, Seat, Table, Viewer};
use tabletop_session::{Answer, Refusal, RestoreError, Seating, Session};
use wgg_core::WarOfGods;

fn short_marble() -> MarbleMaster {
    MarbleMaster::new(Rules::builder().goal(60).build().unwrap())
}

fn session<G: Interactive>(game: G, seed: u64, roster: Roster<G>, seats: &str) -> Session<G> {
    Session::new(game, seed, Seating::new(roster, seats.split(',')).unwrap())
}

/// Gives the first legal answer for the last seat that is asked.
fn answer_one<G: Interactive>(session: &mut Session<G>) {
    let seat = Seat::all(G::SEATS).filter(|&seat| session.question(seat).is_some()).last().unwrap();
    let first = G::legal_nth(&session.question(seat).unwrap().view, 0);
    session.submit(seat, first.map_or(Answer::Ready, Answer::Move)).unwrap();
}

#[test]
fn a_session_can_move_to_another_thread() {
    let mut session =
        session(short_marble(), 1, marble_bots::roster(), "expert,greedy,random,random");
    let thread = std::thread::spawn(move || session.run().map(|()| session.outcome()));
    assert!(thread.join().unwrap().unwrap().is_some());
}

#[test]
fn people_who_play_every_hint_get_the_game_of_experts_at_a_table() {
    let roster = marble_bots::roster();
    for seed in 0..3 {
        let mut table = Table::new(short_marble(), seed);
        let names = ["expert", "expert", "greedy", "random"];
        table.play(&mut names.map(|name| roster.bot(name).unwrap())).unwrap();

        let mut session =
            session(short_marble(), seed, roster.clone(), "human,human,greedy,random");
        while session.run().map(|()| session.outcome()).unwrap().is_none() {
            for seat in [SEATS[1], SEATS[0]] {
                if session.question(seat).is_some() {
                    let hint = session.hint(seat).map(|advice| advice.action);
                    session.submit(seat, hint.map_or(Answer::Ready, Answer::Move)).unwrap();
                }
            }
        }
        assert_eq!(session.game(), table.game());
    }
}

fn restarting_at_every_step_changes_nothing<G: Interactive>(
    game: G,
    roster: Roster<G>,
    seats: &str,
) {
    let mut unbroken = session(game.clone(), 7, roster.clone(), seats);
    let mut restarted = session(game, 7, roster.clone(), seats);
    while unbroken.outcome().is_none() {
        restarted = Session::restore(&restarted.save(), roster.clone()).unwrap();
        for seat in Seat::all(G::SEATS) {
            let id = |session: &Session<G>| session.question(seat).map(|question| question.id);
            assert_eq!(id(&restarted), id(&unbroken));
        }
        for session in [&mut unbroken, &mut restarted] {
            if session.advance().unwrap().is_none() {
                answer_one(session);
            }
        }
    }
    assert_eq!(restarted.save(), unbroken.save());
}

#[test]
fn restarting_changes_nothing_in_either_game() {
    let seats = "human,expert,human,random";
    restarting_at_every_step_changes_nothing(short_marble(), marble_bots::roster(), seats);
    restarting_at_every_step_changes_nothing(
        WarOfGods::default(),
        wgg_bots::roster(),
        "human,expert",
    );
}

/// An expert that is catching up learns only at the end, and skips the rounds that it would forget.
#[test]
fn an_expert_resumed_in_a_long_game_plays_on_as_it_would_have() {
    let game = MarbleMaster::new(marble_core::Rules::builder().goal(100_000).build().unwrap());
    let mut unbroken = session(game, 1, marble_bots::roster(), "expert,bluffer,greedy,random");
    let play_to = |session: &mut Session<MarbleMaster>, rounds| {
        while tabletop::Game::rounds(session.game()) < rounds {
            session.advance().unwrap();
        }
    };
    for rounds in [97, 104] {
        play_to(&mut unbroken, rounds);
        let mut resumed = Session::restore(&unbroken.save(), marble_bots::roster()).unwrap();
        play_to(&mut unbroken, rounds + 5);
        play_to(&mut resumed, rounds + 5);
        assert_eq!(resumed.log().record(), unbroken.log().record());
    }
}

#[test]
fn before_a_round_nobody_can_tell_who_has_answered() {
    for seed in 0..20 {
        let mut session =
            session(short_marble(), seed, marble_bots::roster(), "human,human,human,human");
        session.run().unwrap();
        let seen = |session: &Session<MarbleMaster>| {
            (session.question(SEATS[0]), session.view(SEATS[0]), session.events_since(SEATS[0], 0))
        };
        let before = seen(&session);
        for _ in 0..3 {
            answer_one(&mut session);
            session.run().unwrap();
            assert_eq!(seen(&session), before);
        }
        answer_one(&mut session);
        session.run().unwrap();
        assert_eq!(session.events_since(Viewer::Spectator, 1).len(), 1, "the first turn begins");
    }
}

#[test]
fn a_refused_answer_changes_nothing() {
    let mut session = session(WarOfGods::default(), 1, wgg_bots::roster(), "human,human");
    session.run().unwrap();
    let (saved, send) = (session.save(), wgg_core::Action::Send(wgg_core::HandSlot::ALL[0]));
    assert!(matches!(session.submit(wgg_core::DEALER, send), Err(Refusal::NotAsked)));
    assert!(matches!(session.submit(Seat::new(9), send), Err(Refusal::NotAsked)));
    assert!(matches!(session.submit(wgg_core::PLAYER, send), Err(Refusal::Illegal(_))));
    assert!(matches!(session.submit(wgg_core::PLAYER, Answer::Ready), Err(Refusal::MoveNeeded)));
    assert!(session.hint(wgg_core::DEALER).is_none());
    assert_eq!(session.save(), saved);
}

#[test]
fn the_score_survives_a_restart_and_is_read_from_a_record() {
    let mut session = session(WarOfGods::default(), 3, wgg_bots::roster(), "greedy,random");
    let (mut record, mut wins) = (String::new(), 0);
    for _ in 0..5 {
        session.run().unwrap();
        record += &session.log().record();
        wins +=
            u64::from(session.game().turn().outcome().unwrap().winner == Some(wgg_core::PLAYER));
        session.next_game(session.game().next_game().unwrap());
    }
    let restored = Session::restore(&session.save(), wgg_bots::roster()).unwrap();
    let resumed = Session::resume(record.as_bytes(), wgg_bots::roster()).unwrap();
    for score in [session.score(), restored.score(), resumed.score()] {
        assert_eq!((score.games(), score.wins(wgg_core::PLAYER)), (5, wins));
    }
}

#[test]
fn damaged_text_is_refused_with_its_cause() {
    let saved =
        session(short_marble(), 1, marble_bots::roster(), "human,expert,random,random").save();
    let restore = |text: &str, roster| Session::<MarbleMaster>::restore(text, roster).unwrap_err();
    assert!(matches!(restore(&saved[..50], marble_bots::roster()), RestoreError::NotASession(_)));
    assert!(restore(&saved, Roster::default()).to_string().contains("no player \"expert\""));
    let newer = saved.replacen("\"format\":1", "\"format\":2", 1);
    assert!(restore(&newer, marble_bots::roster()).to_string().contains("format 2"));
}

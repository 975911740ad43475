//! Typed moves.

use marble_core::record::Header;
use marble_core::{
    Action, Decision, Game, MarbleMaster, Role, Rules, SEATS, Table, Turn, View, Viewer,
};
use marble_text::{MarbleNarrator, Narrator};
use tabletop_checks::History;
use tabletop_checks::arbitrary::{check, tables};

/// The usual names, names that begin others, and names that look like seats' numbers.
const NAMES: [[&str; 4]; 3] =
    [["Anny", "Beth", "Carl", "Doug"], ["Al", "Alma", "Zoë", "quit"], ["3", "01", "x", "0"]];

fn narrator(names: &[&str]) -> Result<MarbleNarrator, String> {
    let mut header = Header::new(MarbleMaster::default());
    header.names = Some(names.iter().map(|&name| name.into()).collect());
    MarbleNarrator::new(&header, Viewer::Spectator).map_err(|why| why.to_string())
}

fn each_decision(cases: u32, property: impl Fn(&MarbleNarrator, &View)) {
    check(cases, tables::<MarbleMaster>(), |(game, seed)| {
        let narrator = narrator(&NAMES[seed as usize % NAMES.len()]).unwrap();
        for (table, _) in History::random(game, seed).steps {
            if let Turn::Seat(seat) = table.turn() {
                property(&narrator, &table.view(seat));
            }
        }
    });
}

#[test]
fn every_legal_move_is_read_back_as_it_is_spelled() {
    each_decision(16, |narrator, view| {
        for action in MarbleMaster::legal(view) {
            match (action, narrator.parse(view, &narrator.spell(view, action)).unwrap()) {
                // Two cards with one multiplier are the same to a player.
                (Action::Place(meant), Action::Place(read)) => {
                    let multiplier = |card| view.rules().multiplier(card);
                    assert_eq!(meant.map(multiplier), read.map(multiplier));
                }
                (meant, read) => assert_eq!(meant, read),
            }
        }
    });
}

#[test]
fn a_prompt_shows_just_the_choices_that_can_be_typed() {
    each_decision(24, |narrator, view| {
        let shown = narrator.prompt(view).choices;
        if let Some(all) = shown.strip_suffix(" in any order") {
            return assert!(narrator.parse(view, all).is_ok(), "{shown}");
        }
        let answers: Vec<String> = match shown.strip_prefix("two of ") {
            Some(list) => {
                let words: Vec<_> = list.split(' ').collect();
                let pairs = (0..words.len()).flat_map(|high| (0..high).map(move |low| (low, high)));
                pairs.map(|(low, high)| format!("{}, {}", words[high], words[low])).collect()
            }
            None => shown.replace(" or ", ", ").split(", ").map(String::from).collect(),
        };
        let read = answers.iter().map(|answer| narrator.parse(view, answer).unwrap());
        assert!(read.eq(MarbleMaster::legal(view)), "{shown}");
    });
}

/// The view at `decision`, in a round where the Master goes first and picks slot 6.
fn view_at(decision: Decision) -> View {
    let game = MarbleMaster::after_rounds(Rules::default(), 0, [20; 4], Role::ALL).unwrap();
    let mut table = Table::new(game, 1);
    let moves =
        ["place 0 1 2 3 4 5 6", "order 2 1 3 0", "pick 6", "swap 0 1", "pick 5", "target 0 1"];
    let mut views = Vec::new();
    for action in moves {
        let Turn::Seat(seat) = table.turn() else { unreachable!() };
        views.push(table.view(seat));
        table.act(seat, action.parse().unwrap()).unwrap();
    }
    views.into_iter().rfind(|view| view.asked() == Some(decision)).unwrap()
}

#[test]
fn answers_are_read_as_people_type_them() {
    for (answer, meant) in [
        ("+7,5, 3  1\t0 -1 -2", "place 6 5 4 3 2 1 0"),
        ("d BETH 0 car", "order 3 1 0 2"),
        ("S5 s0", "swap 0 5"),
        ("doug,a", "target 0 3"),
        (" 4\r\n", "pick 4"),
    ] {
        let meant: Action = meant.parse().unwrap();
        assert_eq!(
            narrator(&NAMES[0]).unwrap().parse(&view_at(meant.decision()), answer),
            Ok(meant)
        );
    }
}

#[test]
fn a_bad_answer_gets_a_sentence_that_names_the_cause() {
    use Decision::{Order, Pick, Place, Swap, Target};
    let narrator = narrator(&NAMES[1]).unwrap();
    for (decision, answer, cause) in [
        (Place, "7 5 3", "this needs seven multipliers, and you gave 3"),
        (Place, "7 7 3 1 0 -1 -2", "each of -2 -1 0 1 3 5 7 must be placed once"),
        (Place, "seven", r#""seven" is not a multiplier"#),
        (Order, "al al z q", "each of the four seats must be in the order once"),
        (Order, "a", r#""a" could be Al or Alma"#),
        (Swap, "3 3", "the two slots must be different"),
        (Swap, "3 6", "slot 6 has been picked already"),
        (Target, "z Zoë", "the two targets must be different"),
        (Target, "z eve", r#"nobody is called "eve": the players are Al, Alma, Zoë, quit"#),
        (Pick, "", "this needs one slot, and you gave 0"),
        (Pick, "7", "there is no slot 7: they go from 0 to 6"),
        (Pick, "-1", "there is no slot -1: they go from 0 to 6"),
        (Pick, "\x1b[A", r#""\u{1b}[A" is not a slot: they go from 0 to 6"#),
    ] {
        let refusal = narrator.parse(&view_at(decision), answer).unwrap_err();
        assert_eq!(refusal.to_string(), format!("Not allowed: {cause}."));
    }
    let waiting = narrator.parse(&MarbleMaster::default().view(SEATS[0]), "3").unwrap_err();
    assert_eq!(waiting.to_string(), "Not allowed: it is not your turn.");
}

#[test]
fn a_header_whose_names_could_not_be_typed_is_refused() {
    assert_eq!(narrator(&["A", "B", "C"]).unwrap_err(), "there must be 4 names, not 3");
    assert_eq!(narrator(&["A", "B", "C", "a"]).unwrap_err(), r#"the name "a" is given twice"#);
}

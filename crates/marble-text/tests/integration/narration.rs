//! What each viewer is told.

use marble_core::record::Header;
use marble_core::{Chance, Event, Game, MarbleMaster, Move, Role, SEATS, Seat, Step, Turn, Viewer};
use marble_core::{KnownState, Seen, Slot};
use marble_text::{MarbleNarrator, Narrator, Text, Transcript, card_in};
use tabletop_checks::History;
use tabletop_checks::arbitrary::{check, tables};
use tabletop_text::{Mark, join};

/// Everything that a front end could show `viewer` while these moves are made.
fn all_words(mut game: MarbleMaster, moves: &[Move<MarbleMaster>], viewer: Viewer) -> Vec<Text> {
    let mut narrator = MarbleNarrator::new(&Header::new(game.clone()), viewer).unwrap();
    let mut words = [narrator.opening(), narrator.opening_lines()].concat();
    for &played in moves {
        if let Move::Seat(seat, _) = played
            && viewer == seat.into()
        {
            let (view, prompt) = (game.view(seat), narrator.prompt(&game.view(seat)));
            words.extend(narrator.choice_lines(&view));
            words.extend([prompt.help().into(), narrator.question(&view).into()]);
        }
        for event in Step::apply(&mut game, played).unwrap().seen_by(viewer) {
            let sentences = narrator.narrate(event);
            assert!(!sentences.is_empty(), "{event:?} has no sentence");
            words.extend([sentences, narrator.event_lines(event)].concat());
        }
    }
    words
}

/// The deal, and then each move by whoever is due.
fn script(deal: &str, actions: &str) -> Vec<Move<MarbleMaster>> {
    let mut game = MarbleMaster::default();
    let play = |text: &str| {
        let played = match game.turn() {
            Turn::Seat(seat) => Move::Seat(seat, text.parse().unwrap()),
            _ => Move::Chance(text.parse::<Chance>().unwrap()),
        };
        Step::apply(&mut game, played).unwrap().played
    };
    [deal].into_iter().chain(actions.split(',')).map(play).collect()
}

#[test]
fn rounds_that_differ_only_in_others_secrets_are_told_alike() {
    let rounds = [
        script(
            "roles ordinary seer master gambler",
            "place 0 1 2 3 4 5 6, order 0 1 2 3, pick 6, swap 0 1, pick 5, pick 4, target 1 2, pick 3",
        ),
        script(
            "roles ordinary gambler seer master",
            "order 0 1 2 3, place 2 1 4 3 0 5 6, pick 6, target 1 2, pick 5, swap 2 4, pick 4, pick 3",
        ),
    ];
    let told_alike = |viewer| {
        let [first, second] =
            rounds.each_ref().map(|moves| all_words(Default::default(), moves, viewer));
        first == second
    };
    assert!(told_alike(SEATS[0].into()) && told_alike(Viewer::Spectator));
    assert!(!told_alike(SEATS[1].into()) && !told_alike(Viewer::Referee));
}

#[test]
fn until_the_end_a_seat_hears_only_its_own_role_and_secrets() {
    check(24, tables::<MarbleMaster>(), |(game, seed)| {
        let History { steps, .. } = History::random(game.clone(), seed);
        // Seat 4 is not at the table, so it stands for a spectator.
        for seat in Seat::all(5) {
            let mut narrator =
                MarbleNarrator::new(&Header::new(game.clone()), seat.into()).unwrap();
            let events = steps.iter().flat_map(|(_, step)| step.seen_by(seat));
            for event in events.take_while(|event| !matches!(event, Event::Ended { .. })) {
                for sentence in narrator.narrate(event) {
                    let words = sentence.to_string();
                    let is_secret = sentence.spans().iter().any(|span| span.mark == Mark::Secret)
                        || Role::ALL.iter().any(|role| words.contains(&role.to_string()));
                    assert_eq!(is_secret, words.starts_with("You "), "{words}");
                    assert!(!is_secret || SEATS.contains(&seat), "{words}");
                }
            }
        }
    });
}

#[test]
fn a_round_reads_as_sentences() {
    let moves = script(
        "roles ordinary seer master gambler",
        "place 0 1 2 3 4 5 6, order 1 0 2 3, swap 0 6, pick 6, pick 5, pick 0, target 0 3, pick 3",
    );
    let told = join(all_words(MarbleMaster::default(), &moves, SEATS[1].into()), "\n");
    for line in [
        "You are the Seer: you see two cards and swap them, then pick.",
        "You secretly swap slots 0 and 6, which now hold 7 and -2.",
        "Beth, pick a slot (0, 1, 2, 3, 4, 5 or 6)",
        "Beth picks slot 6: 6 × -2 = -12.",
        "Anny and Doug exchange card and role.",
        "Doug scores +25 and has 45.",
        "Doug's reward: slot 5 x 5 = 25, now [Doug: 45]",
    ] {
        assert!(told.lines().any(|told| told == line), "no {line:?} in:\n{told}");
    }
}

#[test]
fn the_words_have_no_ansi_or_html_and_an_ascii_form() {
    check(12, tables::<MarbleMaster>(), |(game, seed)| {
        let moves: Vec<_> =
            History::random(game.clone(), seed).steps.iter().map(|(_, step)| step.played).collect();
        let rules = MarbleNarrator::explain(game.rules());
        let mut words: Vec<Text> = rules.iter().map(|rule| rule.to_string().into()).collect();
        for viewer in SEATS.map(Viewer::Seat).into_iter().chain([Viewer::Referee]) {
            words.extend(all_words(game.clone(), &moves, viewer));
        }
        for span in words.iter().flat_map(Text::spans) {
            let text = if let Mark::Symbol { ascii } = span.mark { ascii } else { &span.text };
            assert!(text.chars().all(|c| matches!(c, ' '..='~') && !"<>&".contains(c)), "{text:?}");
        }
    });
}

#[test]
fn a_card_that_is_picked_elsewhere_leaves_the_slot_where_the_master_placed_it() {
    let moves = script(
        "roles ordinary seer master gambler",
        "place 0 1 2 3 4 5 6, order 1 0 2 3, swap 0 5, pick 0",
    );
    let mut game = MarbleMaster::default();
    let mut known = KnownState::new(*game.rules());
    for played in moves {
        assert_ne!(card_in(&known, Slot::ALL[5]), Some((-2, Seen::Swapped)), "not yet known");
        let step = Step::apply(&mut game, played).unwrap();
        step.seen_by(SEATS[2]).for_each(|event| known.observe(event));
    }
    assert_eq!(card_in(&known, Slot::ALL[0]), Some((5, Seen::Picked(SEATS[1]))));
    assert_eq!(card_in(&known, Slot::ALL[5]), Some((-2, Seen::Swapped)));
    assert_eq!(card_in(&known, Slot::ALL[6]), Some((7, Seen::Placed)));
}

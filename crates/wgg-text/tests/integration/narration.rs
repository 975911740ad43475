//! What is told of a game.

use tabletop_checks::History;
use tabletop_checks::arbitrary::{check, tables};
use tabletop_text::Mark;
use wgg_core::record::Header;
use wgg_core::{Card, Element, Game, Move, PLAYER, SEATS, Step, Turn, Viewer, WarOfGods, is_open};
use wgg_text::{Narrator, Text, Transcript, WggNarrator};

fn narrator(game: &WarOfGods, names: Option<[&str; 2]>) -> WggNarrator {
    let mut header = Header::new(game.clone());
    header.names = names.map(|names| names.map(String::from).into());
    WggNarrator::new(&header, Viewer::Spectator).unwrap()
}

#[test]
fn a_game_reads_as_sentences() {
    let mut game = WarOfGods::default();
    let (mut narrator, mut told) = (narrator(&game, Some(["Kim", "Lee"])), Vec::new());
    let moves = "deal 0 1 2 3 4 5, pillar air, send 0, send 0, dice 2 2, \
                 pillar fire, send 0, send 2, dice 1 6";
    for text in moves.split(',') {
        let played = match game.turn() {
            Turn::Seat(seat) => Move::Seat(seat, text.parse().unwrap()),
            _ => Move::Chance(text.parse().unwrap()),
        };
        let step = Step::apply(&mut game, played).unwrap();
        told.extend(step.seen_by(PLAYER).flat_map(|event| narrator.narrate(event)));
    }
    let told: Vec<_> = told.iter().map(Text::to_string).collect();
    assert!(told[0].starts_with("Kim is dealt Zeus (E:30 W:15 A:40 F:15 T:100), Poseidon ("));
    let expected = [
        "Round 1 begins, and Kim hosts it.",
        "Kim chooses the Air pillar.",
        "Kim sends Zeus, with 40 Air.",
        "Lee sends Ares, with 10 Air.",
        "2 against 2: no power moves.",
        "Round 2 begins, and Lee hosts it.",
        "Lee chooses the Fire pillar.",
        "Lee sends Ares, with 60 Fire.",
        "Kim sends Demeter, with 5 Fire.",
        "1 against 6: Lee wins the round.",
        "5 Fire moves from Demeter to Ares.",
        "Demeter has no Fire left.",
        "Lee wins the game!",
    ];
    assert_eq!(told[2..], expected);
}

#[test]
fn names_that_cannot_be_used_give_way_to_the_sides() {
    for names in [None, Some(["Kim", "kim"]), Some(["Mary Ann", "Lee"]), Some(["\x1b[2J", "Lee"])] {
        assert_eq!(narrator(&WarOfGods::default(), names).names().to_string(), "Player,Dealer");
    }
}

#[test]
fn the_known_state_keeps_up_with_the_game() {
    check(60, tables::<WarOfGods>(), |(mut game, seed)| {
        let mut narrator = narrator(&game, None);
        for (_, step) in History::random(game.clone(), seed).steps {
            game.apply(step.played, &mut |_, event| narrator.observe(&event)).unwrap();
            let (known, view) = (narrator.known(), game.spectator_view());
            assert_eq!(
                (known.round, known.host, known.pillar),
                (view.round(), view.host(), view.pillar())
            );
            assert_eq!(known.sent.map(|sent| Some(sent?.0)), view.sent());
            for seat in SEATS {
                assert!(known.hand(seat).iter().map(Card::powers).eq(view.hands()[seat]));
            }
            for pillar in Element::ALL {
                assert_eq!(known.is_open(pillar), is_open(view.hands(), pillar));
            }
        }
    });
}

#[test]
fn the_words_have_no_ansi_or_html_and_an_ascii_form() {
    check(30, tables::<WarOfGods>(), |(game, seed)| {
        let mut narrator = narrator(&game, None);
        let mut words = [narrator.opening(), narrator.opening_lines()].concat();
        words.extend(WggNarrator::explain(game.rules()).iter().map(|rule| rule.to_string().into()));
        for (table, step) in History::random(game, seed).steps {
            if let Turn::Seat(seat) = table.turn() {
                let (view, prompt) = (table.view(seat), narrator.prompt(&table.view(seat)));
                words.extend(narrator.choice_lines(&view));
                words.extend(
                    [prompt.to_string(), prompt.help(), narrator.question(&view)].map(Text::from),
                );
            }
            for event in step.seen_by(Viewer::Spectator) {
                let sentences = narrator.narrate(event);
                assert!(!sentences.is_empty(), "{event:?} has no sentence");
                words.extend([sentences, narrator.event_lines(event)].concat());
            }
        }
        for span in words.iter().flat_map(Text::spans) {
            let text = if let Mark::Symbol { ascii } = span.mark { ascii } else { &span.text };
            assert!(text.chars().all(|c| matches!(c, ' '..='~') && !"<>&".contains(c)), "{text:?}");
        }
    });
}

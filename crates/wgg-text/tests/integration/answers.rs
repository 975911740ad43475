//! Typed moves.

use tabletop_checks::History;
use tabletop_checks::arbitrary::{check, tables};
use wgg_core::record::Header;
use wgg_core::{
    Action, Card, DEALER, Deck, Game, Move, PLAYER, Rules, Step, Turn, View, WarOfGods,
};
use wgg_text::{Narrator, WggNarrator};

#[test]
fn every_legal_move_is_read_back_from_its_hint_and_from_the_prompt() {
    check(60, tables::<WarOfGods>(), |(game, seed)| {
        let mut narrator = WggNarrator::new(&Header::new(game.clone()), PLAYER.into()).unwrap();
        for (table, step) in History::random(game, seed).steps {
            if let Turn::Seat(seat) = table.turn() {
                let view = table.view(seat);
                for action in WarOfGods::legal(&view) {
                    assert_eq!(narrator.parse(&view, &narrator.spell(&view, action)), Ok(action));
                }
                let shown = narrator.prompt(&view).choices.replace(" or ", ", ");
                let read = shown.split(", ").map(|key| narrator.parse(&view, key).unwrap());
                assert!(read.eq(WarOfGods::legal(&view)), "{shown}");
            }
            step.seen_by(PLAYER).for_each(|event| narrator.observe(event));
        }
    });
}

/// The Player holds these gods, of which the third has no Air. Nobody has any Fire. The result is
/// the game when a pillar must be chosen, and then when a card must be sent to Air.
fn dealt(gods: [&str; 3]) -> (WggNarrator, [WarOfGods; 2]) {
    let card = |(at, name)| Card::new(name, "", [10, 10, if at == 2 { 0 } else { 10 }, 0]).unwrap();
    let cards = gods.into_iter().chain(["X", "Y", "Z"]).enumerate().map(card).collect();
    let mut game = WarOfGods::new(Deck::new(cards).unwrap(), Rules::default()).unwrap();
    let mut narrator = WggNarrator::new(&Header::new(game.clone()), PLAYER.into()).unwrap();
    let deal = Move::Chance("deal 0 1 2 3 4 5".parse().unwrap());
    let games = [deal, Move::Seat(PLAYER, "pillar air".parse().unwrap())].map(|played| {
        let step = Step::apply(&mut game, played).unwrap();
        step.seen_by(PLAYER).for_each(|event| narrator.observe(event));
        game.clone()
    });
    (narrator, games)
}

fn views(gods: [&str; 3]) -> (WggNarrator, [View; 2]) {
    let (narrator, games) = dealt(gods);
    (narrator, games.map(|game| game.view(PLAYER)))
}

#[test]
fn answers_are_read_as_people_type_them() {
    let (narrator, [pillar, send]) = views(["Zeus", "Amphitrite", "Ares"]);
    for (view, meant, answers) in [
        (
            &pillar,
            "pillar earth",
            &["E", "e", "E, Earth", "e,earth", "E Earth", " EARTH\r\n", "ea"][..],
        ),
        (&send, "send 0", &["1", "1, Zeus", "1 Zeus", "1,zeus", "1 – Zeus", "1 - Zeus", "z"]),
        (&send, "send 1", &["2", "amph", "AMPHITRITE"]),
    ] {
        let meant: Action = meant.parse().unwrap();
        for answer in answers {
            assert_eq!(narrator.parse(view, answer), Ok(meant), "{answer}");
        }
    }
}

#[test]
fn a_hint_can_be_typed_whatever_the_gods_are_called() {
    for gods in
        [["2", "1", "3"], ["2, Io", "Io", "quit"], ["Éos", "-", "1 Éos"], ["Her", "Hera", "x y"]]
    {
        let (narrator, [_, view]) = views(gods);
        for action in WarOfGods::legal(&view) {
            let hint = narrator.spell(&view, action);
            assert_eq!(narrator.parse(&view, &hint), Ok(action), "{hint}");
            assert_eq!(narrator.parse(&view, &hint.to_uppercase()), Ok(action), "{hint}");
        }
    }
}

#[test]
fn a_bad_answer_gets_a_sentence_that_names_the_cause() {
    let (narrator, [pillar, send]) = dealt(["Hera", "Hermes", "Ares"]);
    let not_a_card = "That is not one of your cards: type 1, 2 or 3, or its name.";
    for (view, answer, sentence) in [
        (pillar.view(PLAYER), "", "That is not a pillar: type E, W, A or F."),
        (pillar.view(PLAYER), "E, Water", "That is not a pillar: type E, W, A or F."),
        (
            pillar.view(PLAYER),
            "fire",
            "Not allowed: the Fire pillar is closed: both sides need a card with Fire power above 0.",
        ),
        (pillar.view(DEALER), "hello", "Not allowed: it is not your turn."),
        (send.view(PLAYER), "0", not_a_card),
        (send.view(PLAYER), "1 Hermes", not_a_card),
        (send.view(PLAYER), "X", not_a_card),
        (send.view(PLAYER), "her\n", r#"Not allowed: "her" could be Hera or Hermes."#),
        (send.view(PLAYER), "3", "Not allowed: that card has no Air power, so it cannot be sent."),
    ] {
        assert_eq!(narrator.parse(&view, answer).unwrap_err().to_string(), sentence);
    }
}

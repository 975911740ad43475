//! War of Greek Gods as a student might write it, with mistakes that can be turned on.

use super::{Account, Record};
use serde_json::{Value, json};

pub(super) const MISTAKES: [(&str, &str); 16] = [
    ("nobody ever wins", "falling-to-exactly-zero-ends-the-game"),
    ("the game ends with the record", "one-point-left-ends-nothing"),
    ("ten points move whatever the dice", "ten-points-move-for-each-pip"),
    ("the winner gains nothing", "ten-points-move-for-each-pip"),
    ("the first six cards are dealt", "a-deal-lists-positions-in-the-deck"),
    ("every element changes", "only-the-pillars-element-changes"),
    ("the winner hosts", "the-host-alternates-whoever-wins"),
    ("the Player always sends first", "the-host-sends-first"),
    ("the host's die comes first", "the-players-die-comes-first"),
    ("powers are restored each round", "powers-last-from-round-to-round"),
    ("equal dice are always rolled again", "equal-dice-end-the-round"),
    ("equal dice are never rolled again", "equal-dice-may-be-rolled-again"),
    ("the whole stake always moves", "a-card-loses-no-more-than-it-has"),
    ("a card must go below 0", "falling-to-exactly-zero-ends-the-game"),
    ("any power at 0 ends the game", "a-power-that-began-at-zero-ends-nothing"),
    ("there is no last round", "the-last-round-ends-in-a-draw"),
];
const ELEMENTS: [&str; 4] = ["earth", "water", "air", "fire"];

pub(super) fn play(record: &mut Record, mistake: &str) -> Option<Account> {
    let wrong = |what: &str| mistake == what;
    let (rules, deck) = (record.header["rules"].clone(), record.header["cards"].clone());
    let mut hands: [[usize; 3]; 2] = record.next("deal")?;
    if wrong("the first six cards are dealt") {
        hands = [[0, 1, 2], [3, 4, 5]];
    }
    let (mut cards, mut host, mut rows) = (deck.clone(), 0, Vec::new());
    for round in 1.. {
        if !record.has_more() {
            break;
        }
        if wrong("powers are restored each round") {
            cards = deck.clone();
        }
        let pillar: String = record.next("pillar")?;
        let first = if wrong("the Player always sends first") { 0 } else { host };
        let mut sent = [0; 2];
        for seat in [first, 1 - first] {
            sent[seat] = hands[seat][record.next::<usize>("send")?];
        }
        let rerolls = rules["ties"] == "reroll" && !wrong("equal dice are never rolled again")
            || wrong("equal dice are always rolled again");
        let mut dice: [i64; 2] = record.next("dice")?;
        while dice[0] == dice[1] && rerolls {
            dice = record.next("dice")?;
        }
        if host == 1 && wrong("the host's die comes first") {
            dice.reverse();
        }

        let power = |cards: &Value, seat: usize, element: &str| {
            cards[sent[seat]][element].as_i64().unwrap()
        };
        let before = [0, 1].map(|seat| power(&cards, seat, &pillar));
        let (winner, loser) = if dice[0] > dice[1] { (0, 1) } else { (1, 0) };
        let pips = dice[winner] - dice[loser];
        let stake =
            10 * if wrong("ten points move whatever the dice") { pips.min(1) } else { pips };
        let moved =
            if wrong("the whole stake always moves") { stake } else { stake.min(before[loser]) };
        for element in
            ELEMENTS.into_iter().filter(|&it| it == pillar || wrong("every element changes"))
        {
            let gain = if wrong("the winner gains nothing") { 0 } else { moved };
            cards[sent[winner]][element] = json!(power(&cards, winner, element) + gain);
            cards[sent[loser]][element] = json!((power(&cards, loser, element) - moved).max(0));
        }
        for seat in 0..2 {
            let (hosts, name) = (u8::from(seat == host), cards[sent[seat]]["name"].as_str()?);
            let (die, before, after) = (dice[seat], before[seat], power(&cards, seat, &pillar));
            rows.push(format!("{round},{seat},{hosts},{pillar},{name},{die},{before},{after}"));
        }

        let has_fallen = match mistake {
            "nobody ever wins" => false,
            "the game ends with the record" => !record.has_more(),
            "a card must go below 0" => stake > before[loser],
            "any power at 0 ends the game" => {
                ELEMENTS.iter().any(|it| power(&cards, loser, it) == 0)
            }
            _ => power(&cards, loser, &pillar) == 0,
        };
        if has_fallen {
            return Some((rows, Some(json!(winner))));
        } else if rules["max_rounds"] == round && !wrong("there is no last round") {
            return Some((rows, Some(Value::Null)));
        }
        host = if wrong("the winner hosts") { winner } else { 1 - host };
    }
    Some((rows, None))
}

//! Marble Master as a student might write it, with mistakes that can be turned on.

use super::{Account, Record};
use serde_json::{Value, json};

pub(super) const MISTAKES: [(&str, &str); 18] = [
    ("nobody ever wins", "exactly-the-goal-wins"),
    ("the leader wins when the record ends", "one-short-of-the-goal-does-not-win"),
    ("a tie at the goal is a draw", "a-tie-in-the-lead-does-not-end-the-game"),
    ("slots count from 1", "reward-is-slot-times-multiplier"),
    ("a placement gives each card's slot", "a-placement-lists-the-card-in-each-slot"),
    ("an order gives each seat's turn", "an-order-lists-the-seats-from-first-to-last"),
    ("the Master always chooses first", "master-and-gambler-choose-in-seat-order"),
    ("the Seer picks before swapping", "the-seer-swaps-before-picking"),
    ("targets keep their cards", "targets-exchange-their-cards"),
    ("targets keep their slots", "targets-exchange-their-cards"),
    ("targets keep their roles", "targets-exchange-their-roles"),
    ("marbles go below 0", "marbles-stop-at-zero"),
    ("the goal must be passed", "exactly-the-goal-wins"),
    ("the first seat at the goal wins", "the-most-marbles-win"),
    ("the first of tied leaders wins", "a-tie-in-the-lead-is-played-off"),
    ("after a tie any lead wins", "tied-leaders-may-fall-back"),
    ("any tie at the goal plays on", "a-tie-for-second-place-does-not-matter"),
    ("the leader wins the last round", "the-last-round-ends-in-a-draw"),
];

fn inverse(list: &[usize]) -> Vec<usize> {
    (0..list.len()).map(|value| list.iter().position(|&it| it == value).unwrap()).collect()
}

pub(super) fn play(record: &mut Record, mistake: &str) -> Option<Account> {
    let wrong = |what: &str| mistake == what;
    let rules = record.header["rules"].clone();
    let (goal, mut marbles) = (rules["goal"].as_i64()?, [rules["start"].as_i64()?; 4]);
    let mut roles: Vec<String> = record.next("roles")?;
    let (mut rows, mut was_tied) = (Vec::new(), false);
    for round in 1.. {
        if !record.has_more() {
            break;
        }
        let seat_of = |role: &str| roles.iter().position(|it| it == role);
        let (mut cards, mut order): (Vec<usize>, Vec<usize>);
        if seat_of("master") < seat_of("gambler") || wrong("the Master always chooses first") {
            (cards, order) = (record.next("place")?, record.next("order")?);
        } else {
            (order, cards) = (record.next("order")?, record.next("place")?);
        }
        if wrong("a placement gives each card's slot") {
            cards = inverse(&cards);
        }
        if wrong("an order gives each seat's turn") {
            order = inverse(&order);
        }

        let (mut slots, mut multipliers, mut targets) = ([0; 4], [0; 4], [0; 2]);
        for &seat in &order {
            let before = cards.clone();
            if roles[seat] == "seer" {
                let [a, b] = record.next("swap")?;
                cards.swap(a, b);
            } else if roles[seat] == "gambler" {
                targets = record.next("target")?;
            }
            slots[seat] = record.next::<usize>("pick")?;
            let seen = if wrong("the Seer picks before swapping") { &before } else { &cards };
            multipliers[seat] = rules["multipliers"][seen[slots[seat]]].as_i64()?;
        }

        let [a, b] = targets;
        for seat in 0..4 {
            let is_target = targets.contains(&seat);
            let from =
                if is_target && !wrong("targets keep their cards") { a + b - seat } else { seat };
            let slot = slots[if wrong("targets keep their slots") { seat } else { from }];
            let reward = (slot as i64 + i64::from(wrong("slots count from 1"))) * multipliers[from];
            marbles[seat] += reward;
            if !wrong("marbles go below 0") {
                marbles[seat] = marbles[seat].max(0);
            }
            let (role, turn, exchanged) =
                (&roles[seat], 1 + inverse(&order)[seat], u8::from(is_target));
            let (slot, multiplier, marbles) = (slots[seat], multipliers[seat], marbles[seat]);
            rows.push(format!(
                "{round},{seat},{role},{turn},{slot},{multiplier},{exchanged},{reward},{marbles}"
            ));
        }
        if !wrong("targets keep their roles") {
            roles.swap(a, b);
        }

        let most = *marbles.iter().max()?;
        let count = |wanted: i64| marbles.iter().filter(|&&it| it == wanted).count();
        let is_there = most >= goal + i64::from(wrong("the goal must be passed"));
        let is_tied = match mistake {
            "the first of tied leaders wins" => false,
            "any tie at the goal plays on" => marbles.iter().any(|&it| it >= goal && count(it) > 1),
            _ => count(most) > 1,
        };
        let least = if wrong("the first seat at the goal wins") { goal } else { most };
        let winner = json!(marbles.iter().position(|&it| it >= least));
        let is_there = is_there && !wrong("nobody ever wins")
            || !record.has_more() && wrong("the leader wins when the record ends");
        if is_there && is_tied && wrong("a tie at the goal is a draw") {
            return Some((rows, Some(Value::Null)));
        }
        if (is_there || was_tied && wrong("after a tie any lead wins")) && !is_tied {
            return Some((rows, Some(winner)));
        } else if rules["max_rounds"] == round {
            return Some((
                rows,
                Some(if wrong("the leader wins the last round") { winner } else { Value::Null }),
            ));
        }
        was_tied |= is_there;
    }
    Some((rows, None))
}

//! Seats, roles, elements and moves as text. `invariants.rs` has the round trip of every move.

use marble_core::Role;
use std::fmt::{Debug, Display};
use std::str::FromStr;
use tabletop::{ParseError, Seat};
use wgg_core::Element;

fn round_trip<T>(values: impl IntoIterator<Item = T>)
where
    T: Copy + Debug + Display + PartialEq + FromStr<Err = ParseError>,
{
    for value in values {
        assert_eq!(value.to_string().parse(), Ok(value));
        assert_eq!(format!(" {value}\n").to_uppercase().parse(), Ok(value));
    }
}

fn refusal<T: Debug + FromStr<Err = ParseError>>(text: &str) -> String {
    text.parse::<T>().unwrap_err().to_string()
}

#[test]
fn every_value_parses_from_what_it_displays() {
    round_trip(Seat::all(256));
    round_trip(Role::ALL);
    round_trip(Element::ALL);
    round_trip(marble_core::Slot::ALL);
    round_trip(wgg_core::Die::ALL);
    assert_eq!("3".parse(), Ok(Seat::new(3)));
}

#[test]
fn the_documented_forms_are_the_ones_displayed() {
    fn same<T: Display + FromStr<Err = ParseError>>(texts: &[&str]) {
        texts.iter().for_each(|&text| assert_eq!(text.parse::<T>().unwrap().to_string(), text));
    }
    same::<marble_core::Action>(&[
        "place 0 1 2 3 4 5 6",
        "order 3 0 1 2",
        "swap 5 6",
        "target 0 3",
    ]);
    same::<marble_core::Chance>(&["roles Seer Master Ordinary Gambler"]);
    same::<wgg_core::Action>(&["pillar Air", "send 0"]);
    same::<wgg_core::Chance>(&["deal 4 9 0 17 2 11", "dice 3 5"]);
}

#[test]
fn a_refusal_names_the_cause_and_is_safe_to_print() {
    let marble = refusal::<marble_core::Action>;
    assert_eq!(marble("pick 7"), r#"expected a slot from 0 to 6, not "7""#);
    assert_eq!(marble("swap 1 2 3"), r#"expected two slots, not "1 2 3""#);
    assert_eq!(marble(""), r#"expected place, order, swap, target or pick, not """#);
    assert_eq!(
        refusal::<wgg_core::Chance>("dice 0 1"),
        r#"expected a die face from 1 to 6, not "0""#
    );
    assert_eq!(refusal::<Seat>("seat 256"), r#"expected a seat's number, not "seat 256""#);
    let message = refusal::<Element>(&"\x1b[2J".repeat(1_000));
    assert!(message.len() < 200 && !message.contains('\x1b'), "{message}");
}

//! A change touches its own fields and nothing else.

use proptest::prelude::*;
use std::fs;
use tabletop_checks::arbitrary::{check, damaged};
use wgg_core::{Card, Deck, Element, Random};
use wgg_store::{CardFile, Change, Refusal};

fn good_files() -> impl Strategy<Value = Vec<u8>> {
    let mut files: Vec<_> = fs::read_dir("tests/data/good")
        .unwrap()
        .map(|entry| fs::read(entry.unwrap().path()).unwrap())
        .collect();
    files.sort();
    prop::sample::select(files)
}

fn without_digits(bytes: &[u8]) -> Vec<u8> {
    bytes.iter().copied().filter(|&byte| !byte.is_ascii_digit() && byte != 0).collect()
}

#[test]
fn new_powers_read_back_and_nothing_else_changes() {
    let power = prop_oneof![Just(0), 0..200_u32, 0..100_000_000_u32];
    check(
        300,
        (good_files(), prop::array::uniform6(prop::array::uniform4(power))),
        |(bytes, powers)| {
            let mut file = CardFile::parse(&bytes).unwrap();
            let first = file.deck().clone();
            file.set_powers(&first).unwrap();
            assert_eq!(file.bytes(), bytes);

            let deck = Deck::new(
                first
                    .cards()
                    .iter()
                    .zip(powers)
                    .map(|(card, powers)| card.with_powers(powers))
                    .collect(),
            )
            .unwrap();
            file.set_powers(&deck).unwrap();
            assert_eq!(CardFile::parse(file.bytes()).unwrap().deck(), &deck);
            assert_eq!(without_digits(file.bytes()), without_digits(&bytes));
            file.set_powers(&first).unwrap();
            assert_eq!(file.bytes(), bytes);
        },
    );
}

#[test]
fn no_bytes_make_the_parser_panic_and_whatever_loads_can_be_saved() {
    check(3_000, (good_files(), any::<u64>(), any::<Vec<u8>>()), |(bytes, seed, noise)| {
        for bytes in [damaged(&bytes, &mut Random::new(seed)), noise] {
            match CardFile::parse(&bytes) {
                Err(problems) => assert!(
                    problems
                        .0
                        .iter()
                        .all(|problem| !problem.to_string().contains(char::is_control))
                ),
                Ok(mut file) => {
                    let first = file.deck().clone();
                    file.set_powers(&first).unwrap();
                    assert_eq!(file.bytes(), bytes);
                    let played =
                        first.cards().iter().map(|card| card.with_powers([7, 0, 1000, 12]));
                    file.set_powers(&Deck::new(played.collect()).unwrap()).unwrap();
                }
            }
        }
    });
}

#[test]
fn any_text_is_stored_as_it_is_or_refused() {
    let text = || "[a-cé神 |,;\"#=+@'\\t\\n\\x1b0-9-]{0,8}";
    check(1_000, (good_files(), text(), text()), |(bytes, name, description)| {
        let mut file = CardFile::parse(&bytes).unwrap();
        let (first, Ok(card)) = (file.deck().clone(), Card::new(&name, &description, [1, 2, 3, 4]))
        else {
            return;
        };
        if file.add(card.clone()).is_ok() {
            assert_eq!(
                CardFile::parse(file.bytes()).unwrap().deck().cards(),
                [first.cards(), &[card]].concat()
            );
            file.remove(&name).unwrap();
        }
        assert!(file.bytes().starts_with(&bytes), "{:?}", String::from_utf8_lossy(file.bytes()));
        assert_eq!(file.deck(), &first);
    });
}

fn added(text: &str, name: &str, description: &str) -> Result<String, Refusal> {
    let mut file = CardFile::parse(text.as_bytes()).unwrap();
    file.add(Card::new(name, description, [1, 2, 3, 4])?)?;
    Ok(String::from_utf8(file.bytes().into()).unwrap())
}

#[test]
fn a_new_card_takes_the_files_form() {
    assert_eq!(added("", "B", "b").unwrap(), "B|b|1|2|3|4\n");
    assert_eq!(added("# mine", "B", "").unwrap(), "# mine\nB||1|2|3|4\n");
    assert_eq!(added("|A|a|5|5|5|5|\r\n", "B", "b").unwrap(), "|A|a|5|5|5|5|\r\n|B|b|1|2|3|4|\r\n");
    let header = "Fire;Air;Water;Earth;Name;Description;Notes";
    assert_eq!(
        added(header, "B", "x; \"y\"").unwrap(),
        format!("{header}\n4;3;2;1;B;\"x; \"\"y\"\"\";")
    );
    let summed = "A,,5,5,5,5\nC,,1,1,1,1\n";
    assert_eq!(
        added(&format!("{summed}Total,,6,6,6,6\n"), "B", "").unwrap(),
        format!("{summed}B,,1,2,3,4\nTotal,,7,8,9,10\n")
    );
}

#[test]
fn what_would_not_stay_text_is_refused() {
    let (pipes, commas) = ("A|a|5|5|5|5\n", "A,a,5,5,5,5\n");
    for (text, name, description) in [
        (pipes, "B|C", ""),
        (pipes, "B", "two\nlines"),
        (pipes, "#B", ""),
        (pipes, "B", "\u{1b}[31m"),
        (pipes, "B", "\u{202e}gpj"),
        (pipes, "Total", ""),
        (pipes, "a", "the same name"),
        (commas, "=1+1", ""),
        (commas, "B", " @SUM(A1)"),
        ("Name|Earth|Water|Air|Fire\n", "B", "no column"),
    ] {
        assert!(added(text, name, description).is_err(), "{name} {description}");
    }
    let mut file = CardFile::parse(b"H\xe9lios|a|5|5|5|5\n").unwrap();
    assert!(
        file.edit("hélios", &Change::default().name("Ἥλιος"))
            .unwrap_err()
            .to_string()
            .contains("Windows-1252")
    );
    file.edit("HÉLIOS", &Change::default().description("€").power(Element::Air, 0)).unwrap();
    assert_eq!(file.bytes(), b"H\xe9lios|\x80|5|5|0|5\n");
}

#[test]
fn removing_the_first_card_keeps_the_byte_order_mark() {
    let mut file = CardFile::parse("\u{feff}A||1|1|1|1\r\nB||2|2|2|2\r\n".as_bytes()).unwrap();
    file.remove("a").unwrap();
    assert_eq!(file.bytes(), "\u{feff}B||2|2|2|2\r\n".as_bytes());
}

#[test]
fn the_starter_deck_is_the_data_file() {
    assert_eq!(CardFile::starter().bytes(), fs::read("../../data/GameCards.dat").unwrap());
}

#[test]
fn a_row_of_sums_with_cards_below_it_is_kept_right() {
    let mut file = CardFile::parse(b"A,,5,5,5,5\nB,,1,1,1,1\n,,6,6,6,6\nC,,2,2,2,2\n").unwrap();
    file.edit("B", &Change::default().power(Element::Air, 9)).unwrap();
    assert_eq!(file.bytes(), b"A,,5,5,5,5\nB,,1,1,9,1\n,,6,6,14,6\nC,,2,2,2,2\n");
}

#[test]
fn a_total_that_was_right_stays_right() {
    let file = |zeus: &str, hera: &str| {
        let others = (0..4).map(|n| format!("God {n},,1,1,1,1,4\n")).collect::<String>();
        format!("Name,Description,Earth,Water,Air,Fire,Total\nZeus,,{zeus}\nHera,,{hera}\n{others}")
    };
    let mut deck = CardFile::parse(file("30,15,40,10,95", "20,20,20,20,77").as_bytes()).unwrap();
    let mut cards = deck.deck().cards().to_vec();
    cards[0] = cards[0].with_powers(wgg_core::Powers([50, 15, 40, 10]));
    cards[1] = cards[1].with_powers(wgg_core::Powers([0, 20, 20, 20]));
    deck.set_powers(&Deck::new(cards).unwrap()).unwrap();
    assert_eq!(deck.bytes(), file("50,15,40,10,115", "0,20,20,20,77").as_bytes());
}

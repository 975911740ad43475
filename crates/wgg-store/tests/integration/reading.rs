//! What people save is read, and what is wrong or ambiguous is refused.

use std::fs;
use wgg_core::Deck;
use wgg_store::{CardFile, load};

fn cards(text: impl AsRef<[u8]>) -> Vec<(String, String, [u32; 4])> {
    let file = CardFile::parse(text.as_ref())
        .unwrap_or_else(|why| panic!("{why}\n{}", String::from_utf8_lossy(text.as_ref())));
    file.deck()
        .cards()
        .iter()
        .map(|card| (card.name().into(), card.description().into(), card.powers().0))
        .collect()
}

fn refusal(text: impl AsRef<[u8]>) -> String {
    CardFile::parse(text.as_ref()).map(|file| file.deck().clone()).unwrap_err().to_string()
}

#[test]
fn every_good_file_is_the_same_deck() {
    let expected: Deck =
        serde_json::from_slice(&fs::read("tests/data/good.expected.json").unwrap()).unwrap();
    let paths: Vec<_> =
        fs::read_dir("tests/data/good").unwrap().map(|entry| entry.unwrap().path()).collect();
    assert_eq!(paths.len(), 13);
    paths.iter().for_each(|path| assert_eq!(load(path).unwrap().deck(), &expected, "{path:?}"));
}

#[test]
fn every_bad_file_is_refused_with_its_line_and_cause() {
    for (name, message) in [
        ("missing-field", "line 3: expected 6 fields"),
        ("first-card-short", "line 1: expected 6 fields"),
        ("letter-in-number", "line 2: Earth: \"2O\" is not a whole number"),
        ("negative", "line 4: Earth: \"-20\" is negative"),
        ("fraction", "line 4: Earth: \"20.5\" is not a whole number"),
        ("duplicate-name", "line 7: name: \"ZEUS\" is a duplicate of the name on line 1"),
        ("all-on-one-line", "line 1: expected 6 fields"),
        ("appended-utf16", "line 4: this is not text: it has a NUL"),
        ("full-width", "line 1: Earth: \"３０\" has full-width"),
        ("rich-text", "line 1: this is a .rtf file"),
        ("row-in-quotes", "line 2: the whole card is inside one pair of quotes"),
        ("thousands-with-notes", "line 2: \"1,200\" is ambiguous"),
        ("huge-number", "line 5: Earth: \"99999999999999999999\" is too large"),
    ] {
        let error = load(format!("tests/data/bad/{name}.dat")).unwrap_err().to_string();
        assert!(error.starts_with(&format!("tests/data/bad/{name}.dat: {message}")), "{error}");
    }
}

const CLEAN: &str = "Zeus|Sky|30|15|40|15\nΝύξ||1|2|3|0\nAres|War|5|5|5|5\n";

#[test]
fn other_forms_read_as_the_clean_file() {
    let with = |separator: &str| CLEAN.replace('|', separator);
    let each_line = |before: &str, after: &str| {
        CLEAN.lines().map(|line| format!("{before}{line}{after}\n")).collect::<String>()
    };
    for text in [
        CLEAN.replace('\n', "\r"),
        with("\t|\u{a0}"),
        each_line("|", "|"),
        each_line("|", ""),
        format!("{CLEAN}\u{1a}"),
        format!(
            "| Name | Description | E | W | A | F |\n|---|---|--:|--:|--:|--:|\n{}",
            each_line("| ", " |")
        ),
        format!("Name|Description|Earth|Water|Air|Fire\n{}", each_line("|", "")),
        format!("|Name|Description|Earth|Water|Air|Fire|\n{CLEAN}"),
        format!("My 3 gods, saved 2024-01-05 10:30\n{CLEAN}"),
        format!("```text\n{CLEAN}```\n"),
        format!("~~~\n{}~~~", with(",")),
        format!("<table of gods>\n{CLEAN}"),
        format!("sep=;\n{}", with(";")),
        format!("Greek gods,,,,,\n,,,,,\n\"# one, two\",,,,,\n{}", with(",")),
        format!(
            "Exported by,me\nGod Name,Title,Earth Element Power,water_power,AirPower,FIRE (F)\n{}",
            with(",")
        ),
        format!("Name|Description|Earth|Water|Air|Fire|Fire notes\n{CLEAN}"),
        format!("Name|Description|Earth|Water|Air|Fire|Total|Notes\n{}", each_line("", "|100|x")),
        format!("No.|Name|Description|Earth|Water|Air|Fire\n{}", each_line("7|", "")),
        each_line("\"", "\"").replace('|', "\",\""),
        CLEAN.replace("|30|", "|30.00|").replace("|40|", "|+040|"),
        format!("{CLEAN}Total||36|22|48|20\n"),
        format!("{CLEAN}TOTAL:|of all|36|22|48|20\n"),
        format!("{CLEAN}Total|36|22|48|20\n"),
        format!("{CLEAN}||36|22|48|20\n"),
        format!("{CLEAN}Yhteensä||36|22|48|20\n"),
        format!("{}Sum,,=SUM(C1:C3),99,1,1\n", with(",")),
    ] {
        assert_eq!(cards(&text), cards(CLEAN), "{text}");
    }
    for mark in ["", "\u{feff}"] {
        for order in [u16::to_le_bytes, u16::to_be_bytes] {
            assert_eq!(
                cards(format!("{mark}{CLEAN}").encode_utf16().flat_map(order).collect::<Vec<_>>()),
                cards(CLEAN)
            );
        }
    }
}

#[test]
fn text_is_kept_as_text() {
    assert_eq!(
        cards("A|\"King\" of all, #1; 1,2,3,4|1|2|3|4")[0].1,
        "\"King\" of all, #1; 1,2,3,4"
    );
    assert_eq!(cards("A,\"a \"\"b\"\",\r\nc|d\",1,2,3,4")[0].1, "a \"b\", c|d");
    assert_eq!(cards("A|\"one|1|2|3|4\nB|two\"|1|2|3|4").len(), 2);
    assert_eq!(cards(format!("{CLEAN}Gaia|Mother of all|36|22|48|20\n")).len(), 4);
}

#[test]
fn a_damaged_card_is_never_skipped() {
    for first in [
        "Hera Queen 25 20 35 20",
        "Hera,Queen,25,20,35,20",
        "Hera/Queen/25/20/35/20",
        "Hera|Queen",
        "Hera｜Queen｜２５｜２０｜３５｜２０",
        "Hera|||||",
        "Hera|Queen|a lot|some|more|less",
        "Hera|Queen|25|20|35|20|100",
        "|Queen|25|20|35|20",
        "Total|Lord of sums|25|20|35|20",
    ] {
        assert!(refusal(format!("{first}\n{CLEAN}")).starts_with("line 1: "), "{first}");
    }
    assert!(refusal(format!("{CLEAN}The end\n")).starts_with("line 4: "));
    assert!(
        refusal("Name|Description|Earth|Water|Air|Fire|Total\nZeus|Sky|30|15|40|100")
            .starts_with("line 2: expected 7 fields")
    );
    assert!(
        refusal("Name,Description,Earth,Water,Air,Fire,Total\n,Sky,30,15,40,15,100")
            .starts_with("line 2: name")
    );
    assert!(
        refusal("Name,Description,Earth,Water,Air,Fire\nZeus,Sky,1,30,15,40,15")
            .starts_with("line 2: expected 6 fields")
    );
    assert_eq!(
        refusal("Name|Description|Earth|Water|Air\n"),
        "line 1: the header has no Fire column"
    );
}

#[test]
fn all_problems_come_at_once() {
    assert!(refusal("A|a|1.2E+03|1|1|1").contains("scientific notation"));
    let problems =
        CardFile::parse(b"A|a|1,000|1|1|1.000\r\n\r\nB|\x1b[2J|1|1|1|1\r\na|b|1|1||1\r\n")
            .unwrap_err()
            .0;
    let places: Vec<_> =
        problems.iter().map(|problem| (problem.line, problem.field.unwrap())).collect();
    assert_eq!(places, [(1, "Earth"), (1, "Fire"), (3, "description"), (4, "Air"), (4, "name")]);
    assert!(problems[0].cause.contains("ambiguous") && problems[1].cause.contains("ambiguous"));
}

#[test]
fn encodings_are_not_guessed_wrong_in_silence() {
    let mixed = CardFile::parse(b"H\xc3\xa9lios||1|1|1|1\nS\xe9l\xe9n\xe9||1|1|1|1").unwrap();
    assert!(mixed.encoding_name().is_some());
    assert!(refusal(b"\xff\xfeA\0\n\0\0\xd8").starts_with("line 2: this is not valid UTF-16"));
    assert!(refusal(b"PK\x03\x04\xff").contains("a .zip file"));
    assert!(refusal([0; 64]).contains("not text"));
}

#[test]
fn limits_are_exact() {
    let deck =
        |count: usize| (0..count).map(|n| format!("God {n}|d|1|1|1|1\n")).collect::<String>();
    assert_eq!(cards(deck(10_000)).len(), 10_000);
    assert!(refusal(deck(10_001)).starts_with("line 10001: there are more cards than the limit"));
    assert_eq!(cards(format!("{}|{}|1000000000|0|0|0", "é".repeat(64), "é".repeat(256))).len(), 1);
    assert!(refusal(format!("{}||1|1|1|1", "é".repeat(65))).contains("limit of 64"));
    assert!(refusal(format!("A|{}|1|1|1|1", "é".repeat(257))).contains("limit of 256"));
    assert!(refusal("x".repeat(1_001)).starts_with("line 1: expected 6 fields"));
    assert!(refusal("A||1000000000|0|0|0\nB||1|0|0|0").starts_with("line 2: Earth: "));
    assert!(refusal(vec![b'\n'; wgg_store::MAX_FILE_BYTES + 1]).contains("limit of 16 MiB"));
    #[cfg(unix)]
    assert!(load("/dev/zero").unwrap_err().to_string().contains("not a regular file"));
}

#[test]
fn a_first_column_headed_with_a_number_sign_is_no_comment() {
    let rows = |number: bool| -> String {
        (1..=6)
            .map(|n| {
                format!(
                    "{}G{n},God,1,2,3,4\n",
                    if number { format!("{n},") } else { String::new() }
                )
            })
            .collect()
    };
    let numbered = format!("#,Name,Description,Earth,Water,Air,Fire\n{}", rows(true));
    assert_eq!(cards(numbered), cards(rows(false)));
}

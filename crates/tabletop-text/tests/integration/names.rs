//! Names are checked, and can be typed.

use tabletop::Seat;
use tabletop_text::{NameError, Names};

fn names(text: &str) -> Names {
    text.parse().unwrap()
}

#[test]
fn a_bad_name_is_refused_with_its_cause() {
    let refusal = |text: &str| text.parse::<Names>().unwrap_err().to_string();
    assert_eq!(refusal("Kim,,Lee"), r#"the name "" is not a single word"#);
    assert_eq!(refusal("Mary Ann"), r#"the name "Mary Ann" is not a single word"#);
    assert_eq!(refusal("a\x1b[2J"), r#"the name "a\u{1b}[2J" is not a single word"#);
    assert_eq!(refusal("a\u{202e}b"), r#"the name "a\u{202e}b" is not a single word"#);
    assert_eq!(refusal("Zoë,ZOË"), r#"the name "ZOË" is given twice"#);
    assert!(refusal(&"é".repeat(8_193)).contains("is longer than the limit"));
    assert!(refusal(&"é".repeat(100_000)).len() < 200);
    assert!("é".repeat(8_192).parse::<Names>().is_ok());
    assert_eq!(Names::new(["a,b"]), Err(NameError::NotOneWord("a,b".into())));
}

#[test]
fn there_must_be_a_name_for_each_seat() {
    assert_eq!(names("Kim,Lee").for_seats(2), Ok(names("Kim,Lee")));
    let crowd = Names::new((0..50_000).map(|n| format!("n{n}"))).unwrap();
    assert_eq!(crowd.for_seats(4).unwrap_err().to_string(), "there must be 4 names, not 50000");
}

#[test]
fn a_seat_is_found_by_its_number_its_name_or_the_start_of_it() {
    let names = names("Al, Alma, Émile, Οδυσσεύς");
    for (word, seat) in [("1", 1), ("al", 0), ("ALM", 1), ("é", 2), ("οδυσ", 3), ("ΟΔΥΣ", 3)]
    {
        assert_eq!(names.seat(word), Ok(Seat::new(seat)), "{word}");
    }
    let refusal = |word| names.seat(word).unwrap_err().to_string();
    assert_eq!(refusal("a"), r#""a" could be Al or Alma"#);
    assert_eq!(refusal("4"), r#"nobody is called "4": the players are Al, Alma, Émile, Οδυσσεύς"#);
    assert!(refusal("").starts_with("nobody is called"));
}

#[test]
fn names_and_seats_read_back_as_they_are_written() {
    for text in ["Kim,Lee,Max,Sam", "3,2,1,0", "01,+0,a,ab", "<b>,&,quit,9"] {
        let names = names(text);
        assert_eq!(names.to_string(), text);
        Seat::all(4)
            .for_each(|seat| assert_eq!(names.seat(&names.spell(seat)), Ok(seat), "{text}"));
    }
}

//! A file that could be misread gets a warning, or a refusal that says what it is.

use wgg_core::Element;
use wgg_store::{CardFile, Change};

const ZEUS: &str = "Zeus|Sky|30|15|40|15\n";
const NOTES: &str = "Name,Description,Earth,Water,Air,Fire,Notes\n";

fn warnings(text: &str) -> Vec<String> {
    let file = CardFile::parse(text.as_bytes()).unwrap_or_else(|why| panic!("{why}\n{text}"));
    file.warnings().iter().map(ToString::to_string).collect()
}

#[track_caller]
fn assert_warns(text: &str, start: &str) {
    let warnings = warnings(text);
    assert!(warnings.len() == 1 && warnings[0].starts_with(start), "{text}: {warnings:?}");
}

fn refusal(text: impl AsRef<[u8]>) -> String {
    CardFile::parse(text.as_ref()).map(|file| file.deck().clone()).unwrap_err().to_string()
}

#[test]
fn columns_named_in_another_order_get_a_warning() {
    for line in [
        "# Name|Description|Fire|Air|Water|Earth",
        "#name, description, water, earth, air, fire",
        "# Columns: god, title, Fire power, Air power, Water power and Earth power",
        "# Description|Name|Earth|Water|Air|Fire",
        "# F A W E",
        "\"# Name;Description;Fire (F);Air (A);Water (W);Earth (E)\"",
        "Name Description Fire Air Water Earth",
    ] {
        assert_warns(&format!("\r\n{line}\r\n{ZEUS}"), "Line 2 names the columns in another order");
    }
    for lines in [
        "# Name|Description|Earth|Water|Air|Fire",
        "# Each card has a name, a description, Earth, Water, Air and Fire",
        "# These rule over fire, air, water and earth",
        "# Name|Description|Fire|Air|Water|Earth\nName|Description|Fire|Air|Water|Earth",
    ] {
        assert_eq!(warnings(&format!("{lines}\n{ZEUS}")), [""; 0], "{lines}");
    }
}

#[test]
fn a_comment_that_was_put_in_quotes_gets_a_warning() {
    for row in [r##""#Hades","x","1","2","3","4""##, r##"" # Hades",x,1,2,3,4"##] {
        assert_warns(&format!("Zeus,Sky,30,15,40,15\n{row}"), "Line 2 is read as a card");
    }
    assert_eq!(warnings("Zeus,#1 god,30,15,40,15\n#Hades,x,1,2,3,4"), [""; 0]);
}

#[test]
fn a_power_that_a_comma_split_is_never_read_in_silence() {
    for text in [
        format!("{NOTES}Atlas,Titan,1,200,15,40,15"),
        format!("{NOTES}Atlas,Titan,15,40,15,1,200"),
        "Name,Description,Earth,Water,Air,Fire,Source\nAtlas,Titan,1,200,15,40,15\nA,,1,1,1,1"
            .into(),
        "Name,Description,Earth,Water,Air,Fire,Cost\nAtlas,Titan,1,200,15,40,15,".into(),
        "Name,Earth,Water,Air,Fire,Description,Notes\nAtlas,1,200,15,40,15,Titan".into(),
        "Name,Earth,Water,Air,Fire,Total,Notes\nAtlas,1,200,15,40,15,1270".into(),
    ] {
        assert!(refusal(&text).starts_with("line 2: \"1,200\" is ambiguous"), "{text}");
    }
    assert_warns(&format!("{NOTES}Atlas,Titan,30,0,15,40,15"), "Line 2 has the number 15");
    for text in [
        format!("{NOTES}Atlas,Titan,1,200,15,40,new\nA,,1,200,15,40\nB,,1,200,15,40,\"15\""),
        "Name,Description,Earth,Water,Air,Fire,Cost\nAtlas,Titan,1,200,15,40,15".into(),
        "Name,Description,Earth,Water,Air,Fire,Total,Notes\nZeus,Sky,30,15,40,15,100".into(),
    ] {
        assert_eq!(warnings(&text), [""; 0], "{text}");
    }
}

#[test]
fn a_row_with_a_number_for_a_note_can_take_any_powers() {
    let mut file = CardFile::parse(format!("{NOTES}Zeus,Sky,30,15,40,15,7").as_bytes()).unwrap();
    file.edit("Zeus", &Change::default().power(Element::Water, 200)).unwrap();
    assert_eq!(file.bytes(), format!("{NOTES}Zeus,Sky,30,200,40,15,\"7\"").as_bytes());

    let header = "Name,Earth,Water,Air,Fire,Description\n";
    let mut file = CardFile::parse(format!("{header}Zeus,30,15,40,15,7").as_bytes()).unwrap();
    file.edit("Zeus", &Change::default().power(Element::Fire, 1).description("Sky")).unwrap();
    assert_eq!(file.bytes(), format!("{header}Zeus,30,15,40,1,Sky").as_bytes());
}

#[test]
fn another_kind_of_file_is_named_in_one_line() {
    for (bytes, what) in [
        (&b"<!DOCTYPE html>\n<html>\n<body>\nNot found\n</body>\n</html>\n"[..], ".html"),
        (b"\xef\xbb\xbf\n<TABLE>\n<tr><td>Zeus</td><td>30</td></tr>\n</TABLE>", ".html"),
        (b"<?xml version=\"1.0\"?>\n<Workbook/>", ".xml"),
        (b"[\n  {\n    \"name\": \"Zeus\"\n  }\n]", "JSON"),
        (b"{\"format\":1,\"game\":\"wgg\"}\n", "the record of a game"),
        (b"%PDF-1.7\n%\xe2\xe3\xcf\xd3\n", ".pdf"),
        (b"PK\x03\x04a\0b\0c\0d\0e\0f\0", "plain text or CSV"),
        (b"\x1f\x8b\x08\0", ".gz"),
        (b"\xff\xfe\0\0Z\0\0\0", "UTF-32"),
        (b"BMW|Car|1|2|x|4", "Air"),
        ("Ares｜War｜20｜10｜10｜60".as_bytes(), "type \"|\" instead"),
        ("Ares，War，20，10，10，60".as_bytes(), "type \",\" instead"),
        (b"\"Ares,War,20,10,10,60\"", "one pair of quotes"),
    ] {
        let error = refusal(bytes);
        assert!(error.starts_with("line 1: ") && !error.contains('\n'), "{error}");
        assert!(error.contains(what), "{error}");
    }
    assert_warns("Dear Zeus\nThank you for the rain\n", "Line 1 is not a card, and nor is any");
}

//! Recognises files that are not card files, so that one line can say what they are.

use crate::error::Problem;

const WORKBOOK: &str = "a workbook, a document or an archive, not text: save it as CSV";
const COMPRESSED: &str = "a compressed file, not text: unpack it first";
const PICTURE: &str = "a picture, not text";
const UTF_32: &str = "UTF-32 text: save it as UTF-8";

/// The bytes that each kind of file begins with.
const SIGNATURES: [(&[u8], &str); 16] = [
    (b"PK\x03\x04", WORKBOOK),
    (b"\xd0\xcf\x11\xe0", WORKBOOK),
    (b"{\\rtf", "rich text (RTF): save it as plain text"),
    (b"%PDF-", "a PDF document: copy the cards into a plain text file"),
    (b"SQLite format 3\0", "an SQLite database: export the cards as CSV"),
    (b"\x1f\x8b", COMPRESSED),
    (b"\xfd7zXZ\0", COMPRESSED),
    (b"\x28\xb5\x2f\xfd", COMPRESSED),
    (b"7z\xbc\xaf", COMPRESSED),
    (b"Rar!\x1a\x07", COMPRESSED),
    (b"\x89PNG", PICTURE),
    (b"\xff\xd8\xff", PICTURE),
    (b"GIF87a", PICTURE),
    (b"GIF89a", PICTURE),
    (b"\xff\xfe\0\0", UTF_32),
    (b"\0\0\xfe\xff", UTF_32),
];

const HTML_STARTS: [&str; 9] =
    ["<!doctype", "<!--", "<html", "<head", "<meta", "<body", "<table", "<div", "<pre"];
const JSON_STARTS: [&str; 6] = ["{\"", "{}", "[{", "[[", "[\"", "[]"];

/// What the file is, if its first bytes leave no doubt.
pub(crate) fn by_signature(bytes: &[u8]) -> Option<Problem> {
    let (_, what) = SIGNATURES.iter().find(|(start, _)| bytes.starts_with(start))?;
    Some(Problem::new(1, format_args!("this is {what}")))
}

/// What the text seems to be. A deck's title could begin the same way, so ask only about text
/// that gave no deck.
pub(crate) fn by_text(text: &str) -> Option<Problem> {
    let start = text.chars().filter(|&c| !c.is_whitespace() && c != '\u{feff}').take(12);
    let start = start.collect::<String>().to_ascii_lowercase();
    let begins = |starts: &[&str]| starts.iter().any(|known| start.starts_with(known));
    let what = if begins(&HTML_STARTS) {
        "a web page (HTML), not a card file: save the cards as plain text or CSV"
    } else if begins(&["<?xml"]) {
        "XML, not a card file: save the cards as plain text or CSV"
    } else if begins(&["{\"format\":"]) {
        "the record of a game, not a card file"
    } else if begins(&JSON_STARTS) {
        "JSON, not a card file, which has lines such as Zeus|God of the Sky|30|15|40|15"
    } else {
        return None;
    };
    Some(Problem::new(1, format_args!("this is {what}")))
}

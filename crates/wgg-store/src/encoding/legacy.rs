//! Guesses the encoding of a file that is not Unicode.
//!
//! chardetng is made for whole pages. Given a few accented names, it often takes Windows-1252 for
//! another encoding, so its guess is followed only where Windows-1252 reads badly.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, WINDOWS_1252};

const SAMPLE_BYTES: usize = 64 << 10;

/// The letters beyond ASCII of the languages that Windows-1252 serves.
const WESTERN_ALPHABETS: [&str; 8] = [
    "àâæçèêîôùûüÿœ", // French
    "áàçèíñóòúü",    // Spanish and Catalan
    "áàâãçêíóôõúü",  // Portuguese
    "àèìíîòóùú",     // Italian and Gaelic
    "äöüßáèó",       // German and Dutch
    "åäæöøüèêòóô",   // Danish, Norwegian and Swedish
    "åäöõüšž",       // Finnish and Estonian
    "áæðíóöøúýþ",    // Icelandic and Faroese
];

/// Letters that any of those languages may have in a Greek name, such as Danaë.
const BORROWED_LETTERS: &str = "éëï";

/// The same for languages whose encodings look like Windows-1252 with other accents.
const OTHER_ALPHABETS: [&str; 8] = [
    "áäčďéěíĺľňóôŕřšťúůýž", // Czech and Slovak
    "ąćęłńóśźż",            // Polish
    "áéíóöőúüű",            // Hungarian
    "čćđšž",                // Croatian and Slovene
    "ăâîşţ",                // Romanian
    "âçğıİîöşûü",           // Turkish
    "ąčęėįšųūž",            // Lithuanian
    "āčēģīķļņšūž",          // Latvian
];

/// What Western text has beyond ASCII, apart from letters.
const PUNCTUATION: &str = "\u{a0}\u{ad}‘’‚“”„‹›«»–—…•·´¡¿€£¢§©®™°ºª±×÷½²µ†";

pub(super) fn guess(bytes: &[u8]) -> &'static Encoding {
    let sample = sample(bytes);
    let western = WINDOWS_1252.decode_without_bom_handling(&sample).0;
    if is_in_one_alphabet(&western, &WESTERN_ALPHABETS, BORROWED_LETTERS) {
        return WINDOWS_1252;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&sample, sample.len() < SAMPLE_BYTES);
    let guess = detector.guess(None, Utf8Detection::Deny);
    let guessed = guess.decode_without_bom_handling(&sample).0;
    // A deck with names from several Western languages passes neither test.
    if is_garbled(&western) || is_in_one_alphabet(&guessed, &OTHER_ALPHABETS, "") {
        guess
    } else {
        WINDOWS_1252
    }
}

/// The first lines that are not ASCII, with each number as `0`, so that play cannot change the guess.
fn sample(bytes: &[u8]) -> Vec<u8> {
    let lines = bytes.split_inclusive(|byte| b"\r\n".contains(byte));
    lines
        .filter(|line| !line.is_ascii())
        .flat_map(|line| line.chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit()))
        .map(|run| if run[0].is_ascii_digit() { b'0' } else { run[0] })
        .take(SAMPLE_BYTES)
        .collect()
}

fn is_plain(c: char) -> bool {
    c.is_ascii() || PUNCTUATION.contains(c)
}

fn is_in_one_alphabet(text: &str, alphabets: &[&str], borrowed: &str) -> bool {
    alphabets.iter().any(|alphabet| {
        let has = |c: char| alphabet.contains(c) || borrowed.contains(c);
        text.chars().all(|c| is_plain(c) || has(c) || c.to_lowercase().all(has))
    })
}

/// Whether text that was read as Windows-1252 looks like another script, as `Äßáò` and `ƒ[ƒEƒX`
/// do: a word has a symbol before a letter, or has three characters and none of them is ASCII.
fn is_garbled(text: &str) -> bool {
    let is_symbol = |c: char| !is_plain(c) && (!c.is_alphabetic() || c == 'ƒ');
    let is_garbled_word = |word: &str| {
        let mut pairs = word.chars().zip(word.chars().skip(1));
        let is_foreign = word.chars().all(|c| !c.is_ascii())
            && word.chars().count() >= 3
            && word.chars().filter(|&c| !is_plain(c)).count() >= 2;
        is_foreign || pairs.any(|(c, next)| is_symbol(c) && next.is_alphabetic())
    };
    text.contains(|c: char| !c.is_ascii() && c.is_control())
        || text.split(|c: char| c.is_ascii() && !c.is_ascii_alphabetic()).any(is_garbled_word)
}

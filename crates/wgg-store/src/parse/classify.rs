//! Telling what a file or a row is meant to be. When in doubt a row counts as a card, so that it
//! is refused with a reason and not skipped in silence.

use super::columns::{Header, is_total_label};
use super::number::looks_numeric;
use super::rows::{Row, Rows};

/// Characters that look like a separator, each with the one that was meant.
const LOOKALIKES: [(char, char); 6] =
    [('｜', '|'), ('│', '|'), ('¦', '|'), ('，', ','), ('、', ','), ('；', ';')];

const MAX_TITLE_BYTES: usize = 1_000;

/// The separator that makes the most of the first rows look like cards. Pipes win a tie.
pub(super) fn separator(text: &str) -> u8 {
    let content = text
        .split(['\n', '\r'])
        .map(str::trim)
        .find(|line| !line.is_empty() && !line.starts_with('#'));
    let start = content.map_or(0, |line| line.as_ptr().addr() - text.as_ptr().addr());
    let sample = &text[start..text.floor_char_boundary(start + (128 << 10))];
    let score = |&separator: &u8| {
        let (mut cards, mut split) = (0, 0);
        for row in Rows::new(sample, separator).take(200) {
            cards += usize::from(numbers(&row) >= 3 || Header::of(&row).is_some());
            split += usize::from(row.fields.len() > 2);
        }
        (cards, if cards == 0 { split } else { 0 })
    };
    [b',', b';', b'\t', b'|'].into_iter().max_by_key(score).unwrap_or(b'|')
}

fn numbers(row: &Row) -> usize {
    row.filled().filter(|text| looks_numeric(text)).count()
}

/// Whether a row above the first card may be a title. It is one only if a header follows or it
/// [`stands_alone`].
pub(super) fn could_be_title(row: &Row) -> bool {
    let words =
        row.filled().flat_map(|text| text.split(|c: char| c.is_whitespace() || "|,;".contains(c)));
    let figures = words
        .filter(|word| !is_date(word))
        .flat_map(|word| word.split(|c: char| !c.is_numeric() && c != '.'));
    let figures = figures.filter(|figure| figure.contains(char::is_numeric));
    row.syntax_error.is_none()
        && row.filled().map(str::len).sum::<usize>() <= MAX_TITLE_BYTES
        && row.filled().count() < 4
        && numbers(row) < 2
        && figures.take(3).count() < 3
}

/// A date or a time, whose figures are not powers.
fn is_date(word: &str) -> bool {
    let word = word.trim_matches(['(', ')']);
    let parts = || word.split(['-', '/', '.', ':', 'T', 'Z']).filter(|part| !part.is_empty());
    let figures = parts().all(|part| part.bytes().all(|byte| byte.is_ascii_digit()));
    figures && (parts().any(|part| part.len() == 4) || (2..=3).contains(&parts().count()))
}

/// Whether a row is a title with no header to vouch for it. One word with empty fields after it,
/// right above a card, is more likely a card that lost its powers.
pub(super) fn stands_alone(row: &Row, next_line: usize) -> bool {
    let mut filled = row.filled();
    let (Some(text), None) = (filled.next(), filled.next()) else { return false };
    let padded = row.fields.len() > 2 || row.fields.len() == 2 && text != "sep=";
    !padded || text.contains(' ') || next_line > row.line + 1
}

/// A label such as "Total", and otherwise only figures and formulas.
pub(super) fn is_labelled_total(row: &Row) -> bool {
    let mut words =
        row.filled().filter(|text| !text.starts_with('=') && text.contains(char::is_alphabetic));
    words.next().is_some_and(is_total_label) && words.next().is_none()
}

/// Why a row that has too few fields did not split, where that can be told.
pub(super) fn why_unsplit(row: &Row) -> Option<String> {
    let holds_powers = |text: &str, separator: char| {
        text.split(separator).filter(|part| looks_numeric(part.trim())).nth(3).is_some()
    };
    let is_row_in_quotes = row.fields.iter().any(|field| {
        field.is_quoted() && ['|', ',', ';', '\t'].iter().any(|&by| holds_powers(&field.text, by))
    });
    if is_row_in_quotes && row.filled().count() == 1 {
        let why = "the whole card is inside one pair of quotes, as a spreadsheet saves a row that \
                   it kept in one cell: remove them";
        return Some(why.into());
    }
    let is_between_numbers = |lookalike: char| {
        let has_number = |text: &str| {
            text.split(lookalike).skip(1).any(|part| part.trim().starts_with(char::is_numeric))
        };
        row.filled().any(has_number)
    };
    let (typed, meant) = LOOKALIKES.into_iter().find(|&(typed, _)| is_between_numbers(typed))?;
    Some(format!(
        "\"{typed}\" (U+{:04X}) is a full-width or look-alike character, not a separator: type \
         \"{meant}\" instead",
        u32::from(typed)
    ))
}

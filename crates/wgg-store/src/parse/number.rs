//! Reading a power.

use tabletop::text::excerpt;
use wgg_core::Deck;

/// Whether someone meant this as a number, even a bad one.
pub(super) fn looks_numeric(text: &str) -> bool {
    let digits = text.trim_start_matches(['-', '+']);
    digits.starts_with(|c: char| c.is_ascii_digit())
        && digits.bytes().all(|b| b.is_ascii_digit() || b".,".contains(&b))
}

/// A whole number, perhaps with the `.0` or `,0` that a spreadsheet adds.
pub(super) fn power(text: &str) -> Result<u32, String> {
    let refuse = |why: &str| Err(format!("\"{}\" {why}", excerpt(text, 30)));
    if text.is_empty() {
        return Err("the power is missing".into());
    }
    if text
        .split_once(['e', 'E'])
        .is_some_and(|(digits, exponent)| looks_numeric(digits) && looks_numeric(exponent))
    {
        return refuse(
            "is in scientific notation, which may have been rounded: write all the digits",
        );
    }
    if text.chars().all(char::is_numeric) && !text.is_ascii() {
        return refuse("has full-width or other special digits: type it with plain 0 to 9");
    }
    if !looks_numeric(text) {
        return refuse("is not a whole number");
    }
    let unsigned = text.strip_prefix('+').unwrap_or(text);
    let (whole, rest) = unsigned.split_once(['.', ',']).unwrap_or((unsigned, "0"));
    if whole.starts_with('-') {
        return refuse("is negative: powers go from 0 up");
    }
    if rest.len() == 3 || rest.contains(['.', ',']) {
        return refuse(
            "is ambiguous, as the mark could group thousands or begin decimals: write digits alone",
        );
    }
    if rest.bytes().any(|digit| digit != b'0') || whole.starts_with('+') {
        return refuse("is not a whole number");
    }
    match whole.parse() {
        Ok(power) if power <= Deck::MAX_TOTAL => Ok(power),
        _ => refuse("is too large: the limit is 1,000,000,000"),
    }
}

//! Bounds the memory that reading one line of JSON can take, before serde_json sees it.

use super::error::Fault;
use std::ops::Range;

/// serde_json sets no limit on the depth of a value that it skips.
const MAX_DEPTH: u32 = 64;
/// A header with the largest deck has about 60,000.
const MAX_VALUES: u32 = 250_000;
/// The longest string under a key that is read. Keys that are ignored may have longer ones.
pub(super) const MAX_STRING_BYTES: usize = 16 << 10;
/// An escape such as `\u0041` takes six bytes, so this much JSON is past the limit once decoded.
const KEPT_STRING_BYTES: usize = 6 * (MAX_STRING_BYTES + 1);

/// Checks the depth and the number of values, and finds the tails of overlong strings.
///
/// Reading a string copies it, and an error message copies it again, so those tails are to be
/// [removed](remove_ranges). What is left of the string is still too long for any key that is read.
pub(super) fn check(json: &[u8]) -> Result<Vec<Range<usize>>, Fault> {
    let (mut depth, mut values, mut tails, mut at) = (0_u32, 0, Vec::new(), 0);
    while let Some(&byte) = json.get(at) {
        at += 1;
        match byte {
            b'"' => {
                let tail = string_tail(json, at);
                at = tail.end + 1;
                if !tail.is_empty() {
                    tails.push(tail);
                }
            }
            b'[' | b'{' => (depth, values) = (depth + 1, values + 1),
            b']' | b'}' => depth = depth.saturating_sub(1),
            b',' => values += 1,
            _ => {}
        }
        if depth > MAX_DEPTH {
            return Err(Fault::TooDeep);
        }
        if values > MAX_VALUES {
            return Err(Fault::TooManyValues);
        }
    }
    Ok(tails)
}

/// The part that is not kept of the string whose text begins at `start`. It begins at a whole
/// character or escape, and ends at the closing quote. For most strings it is empty.
fn string_tail(json: &[u8], start: usize) -> Range<usize> {
    let (mut at, mut tail) = (start, None);
    while let Some(&byte) = json.get(at).filter(|&&byte| byte != b'"') {
        let continues_a_character = byte & 0xc0 == 0x80;
        if at - start >= KEPT_STRING_BYTES && !continues_a_character {
            tail.get_or_insert(at);
        }
        at += match json[at..] {
            [b'\\', b'u', ..] => 6,
            [b'\\', ..] => 2,
            _ => 1,
        };
    }
    tail.unwrap_or(at)..at
}

/// `text` without the ranges, which are in order.
pub(super) fn remove_ranges(text: String, ranges: &[Range<usize>]) -> String {
    if ranges.is_empty() {
        return text;
    }
    let (mut kept, mut done) = (String::new(), 0);
    for range in ranges {
        kept.push_str(&text[done..range.start]);
        done = range.end;
    }
    kept + &text[done..]
}

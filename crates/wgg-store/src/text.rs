//! What is wrong with a file as a whole: it is damaged text, or another kind of file.

use crate::error::Problem;
use infer::MatcherType;
use tabletop_files::Decoded;

/// The first character that is not text, or that could not be saved again.
pub(crate) fn damage(decoded: &Decoded) -> Option<Problem> {
    let Decoded { text, encoding, is_damaged } = decoded;
    let problem = |at: usize, cause| Problem::new(1 + line_ends(&text.as_bytes()[..at]), cause);
    if let Some(at) = text.find('\0') {
        let cause =
            "this is not text: it has a NUL character, as UTF-32 or a mixture with UTF-16 has";
        return Some(problem(at, cause.into()));
    }
    if let Some(at) = text.find('\u{fffd}').filter(|_| *is_damaged) {
        return Some(problem(at, format!("this is not valid {} text", encoding.name())));
    }
    // Some rare Chinese and Japanese characters can be read but not written.
    encoding.guessed_name()?;
    let lines = text.split_inclusive(['\r', '\n']);
    let at = lines.take_while(|line| encoding.encode(line).is_some()).map(str::len).sum();
    let cause = "a character here could not be saved again: save the file as UTF-8";
    (at < text.len()).then(|| problem(at, cause.into()))
}

/// What a file that gave no deck really is, if that can be told.
pub(crate) fn other_kind(bytes: &[u8], text: &str) -> Option<Problem> {
    let is_binary = bytes.iter().any(|byte| byte.is_ascii_control() && !byte.is_ascii_whitespace());
    // A card's name can begin as a binary file does, such as `BM` or `MZ`.
    let is_certain = |kind: &infer::Type| {
        is_binary
            || kind.matcher_type() == MatcherType::Text
            || ["pdf", "rtf"].contains(&kind.extension())
    };
    let kind = match infer::get(bytes).or_else(|| infer::get(text.as_bytes())).filter(is_certain) {
        Some(kind) => format!("a .{} file", kind.extension()),
        None if text.starts_with("{\"format\":") => "the record of a game".into(),
        None if text.trim_start().starts_with(['{', '[']) && text.contains("\":") => "JSON".into(),
        None => return None,
    };
    let cause = format!("this is {kind}, not a card file: save the cards as plain text or CSV");
    Some(Problem::new(1, cause))
}

/// Counts LF, CRLF and CR as one each.
pub(crate) fn line_ends(text: &[u8]) -> usize {
    let ends =
        |at: &usize| text[*at] == b'\n' || text[*at] == b'\r' && text.get(at + 1) != Some(&b'\n');
    (0..text.len()).filter(ends).count()
}

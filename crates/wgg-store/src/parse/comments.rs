//! Finds a comment that was meant as a header.

use super::columns::{FILLERS, HEADINGS, words};
use super::rows::{is_padding, line_end_at};

/// A longer line is prose, and no list of columns.
const MAX_COMMENT_BYTES: usize = 400;
/// Keeps a file of nothing but comments quick to read.
const MAX_COMMENTS: usize = 20_000;

/// The line of the first comment that names the columns in another order than the usual one.
pub(super) fn find_reordered_columns(text: &str) -> Option<usize> {
    let mut at = 0;
    let lines = std::iter::from_fn(|| {
        let rest = Some(&text[at..]).filter(|rest| !rest.is_empty())?;
        let line = &rest[..rest.find(['\r', '\n']).unwrap_or(rest.len())];
        at += line.len() + line_end_at(rest, line.len()).len();
        Some(line)
    });
    let is_comment = |line: &str| {
        line.len() <= MAX_COMMENT_BYTES
            && line.trim_start_matches(|c| is_padding(c) || c == '"').starts_with('#')
    };
    let mut comments = lines.zip(1..).filter(|(line, _)| is_comment(line)).take(MAX_COMMENTS);
    comments.find(|(line, _)| names_another_order(line)).map(|(_, number)| number)
}

/// Whether a comment or a title lists the columns, and not as name, description, Earth, Water,
/// Air, Fire.
pub(super) fn names_another_order(line: &str) -> bool {
    let words = line.split(|c: char| !c.is_alphanumeric()).flat_map(words);
    let mut words: Vec<_> =
        words.filter(|word| !FILLERS.contains(&&**word) && word != "and").collect();
    // Where the elements are spelled out, "a" is only the article.
    if words.iter().any(|word| word == "air") {
        words.retain(|word| word != "a");
    }
    let column = |word: &String| HEADINGS.iter().position(|(_, names)| names.contains(&&**word));
    let mut columns: Vec<_> = words.iter().map(column).collect();
    // "Fire (F)" is one column.
    columns.dedup();
    // "Gods of fire, air, water and earth" is prose.
    let is_list = line.contains(['|', '\t'])
        || !columns.contains(&None)
        || words.iter().any(|word| ["name", "columns", "order", "format"].contains(&&**word));
    is_list
        && columns.split(Option::is_none).any(|run| {
            (2..HEADINGS.len()).all(|element| run.contains(&Some(element))) && !run.is_sorted()
        })
}

//! The text form of moves: a keyword, then values with spaces between them. The games' `Display`
//! and `FromStr` are built on these functions, which are not part of the stable API.

use crate::text::excerpt;
use std::fmt::{self, Display};

/// Text that is not the value or move that it was parsed as. Its message is safe to print.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected {expected}, not \"{found}\"")]
pub struct ParseError {
    expected: &'static str,
    found: String,
}

impl ParseError {
    #[doc(hidden)]
    pub fn new(expected: &'static str, found: &str) -> Self {
        Self { expected, found: excerpt(found.trim(), 40) }
    }
}

/// Writes `keyword` and then each value.
pub fn write(
    f: &mut fmt::Formatter<'_>,
    keyword: &str,
    values: impl IntoIterator<Item = impl Display>,
) -> fmt::Result {
    let values: String = values.into_iter().map(|value| format!(" {value}")).collect();
    f.pad(&format!("{keyword}{values}"))
}

/// The first word in lower case, and the text after it.
pub fn keyword(text: &str) -> (String, &str) {
    let text = text.trim();
    let (keyword, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    (keyword.to_ascii_lowercase(), rest)
}

/// Reads exactly `N` words, each with `read`.
///
/// It fails if `read` refuses a word, or there are not `N` of them.
pub fn values<T, const N: usize>(
    text: &str,
    expected: &'static str,
    read: impl Fn(&str) -> Result<T, ParseError>,
) -> Result<[T; N], ParseError> {
    let values: Vec<T> = text.split_whitespace().take(N + 1).map(read).collect::<Result<_, _>>()?;
    values.try_into().map_err(|_| ParseError::new(expected, text))
}

/// The one of `all` that displays as `text`, ignoring ASCII case.
pub fn one_of<T: Display>(
    all: impl IntoIterator<Item = T>,
    text: &str,
    expected: &'static str,
) -> Result<T, ParseError> {
    let found = all.into_iter().find(|value| value.to_string().eq_ignore_ascii_case(text.trim()));
    found.ok_or_else(|| ParseError::new(expected, text))
}

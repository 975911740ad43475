//! Text whose parts are marked with what they mean.

use std::fmt::{self, Display};
use tabletop::Seat;

/// Words for a person. Displaying it gives the plain text; a front end that has colours or styles
/// goes through the [`spans`](Self::spans) instead.
///
/// ```
/// use tabletop_text::{Mark, Text, text};
///
/// let line = text![Text::marked(Mark::Strong, "Zeus"), " wins."];
/// assert_eq!(line.to_string(), "Zeus wins.");
/// assert_eq!(line.spans()[0].mark, Mark::Strong);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Text(Vec<Span>);

/// A part of a [`Text`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Span {
    /// What it means.
    pub mark: Mark,
    /// The words. They may include users' names, so escape them in markup.
    pub text: String,
}

/// What a [`Span`] means. The words make sense without it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// Nothing special.
    Plain,
    /// Worth emphasis.
    Strong,
    /// Says that something is secret.
    Secret,
    /// This seat's name.
    Name(Seat),
    /// The name of the game's category with this number, such as an element.
    Category(usize),
    /// An amount that is gained.
    Gain,
    /// An amount that is lost.
    Loss,
    /// A sign that is not ASCII.
    Symbol {
        /// What to write where only ASCII can be shown.
        ascii: &'static str,
    },
}

impl Text {
    /// One span.
    pub fn marked(mark: Mark, text: impl Display) -> Self {
        Self(vec![Span { mark, text: text.to_string() }])
    }

    /// A sign, with what stands for it in ASCII.
    pub fn symbol(sign: &'static str, ascii: &'static str) -> Self {
        Self::marked(Mark::Symbol { ascii }, sign)
    }

    /// The `parts`, with `between` between them.
    pub fn join(parts: impl IntoIterator<Item = Self>, between: &str) -> Self {
        let mut joined = Self::default();
        for (at, part) in parts.into_iter().enumerate() {
            if at > 0 {
                joined.push(between);
            }
            joined.push(part);
        }
        joined
    }

    /// Adds to the end.
    pub fn push(&mut self, more: impl Into<Self>) {
        self.0.extend(more.into().0);
    }

    /// The parts, in order.
    pub fn spans(&self) -> &[Span] {
        &self.0
    }
}

impl From<String> for Text {
    fn from(text: String) -> Self {
        Self(vec![Span { mark: Mark::Plain, text }])
    }
}

impl From<&str> for Text {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|span| f.write_str(&span.text))
    }
}

/// Joins strings and [`Text`]s into one [`Text`].
#[macro_export]
macro_rules! text {
    ($($part:expr),+ $(,)?) => {{
        let mut text = $crate::Text::default();
        $(text.push($part);)+
        text
    }};
}

//! What can go wrong. Paths, and text from a file, are safe to print in all of these.

use std::{fmt, io, path::Path, path::PathBuf};
use tabletop_files::{FileError, printable};
use wgg_core::{CardError, DeckError, Element};

/// One thing wrong with a card file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    /// Counted from 1.
    pub line: usize,
    /// The column, where one is to blame.
    pub field: Option<&'static str>,
    /// What is wrong.
    pub cause: String,
}

impl Problem {
    pub(crate) fn new(line: usize, cause: impl fmt::Display) -> Self {
        Self { line, field: None, cause: cause.to_string() }
    }

    pub(crate) fn in_field(self, field: &'static str) -> Self {
        Self { field: Some(field), ..self }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.field {
            Some(field) => write!(f, "line {}: {field}: {}", self.line, self.cause),
            None => write!(f, "line {}: {}", self.line, self.cause),
        }
    }
}

/// Everything wrong with a card file, in the order of its lines.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.listed(""))]
pub struct Problems(pub Vec<Problem>);

impl Problems {
    /// Says which encoding was `guessed`, as that may be the real cause.
    pub(crate) fn read_as(mut self, guessed: Option<&str>) -> Self {
        if let Some((first, name)) = self.0.first_mut().zip(guessed) {
            first.cause += &format!(" (the file's encoding is taken to be {name})");
        }
        self
    }

    fn listed(&self, prefix: &str) -> String {
        self.0.iter().map(|problem| format!("{prefix}{problem}")).collect::<Vec<_>>().join("\n")
    }
}

impl From<Problem> for Problems {
    fn from(problem: Problem) -> Self {
        Self(vec![problem])
    }
}

/// A line of a valid card file that may not have been read as its writer meant. It displays as a
/// whole sentence that begins with the line: `Line 4 is read as a card, …`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning {
    line: usize,
    /// The sentence after `Line 4`, with no full stop.
    rest: String,
}

impl Warning {
    pub(crate) fn new(line: usize, rest: impl fmt::Display) -> Self {
        Self { line, rest: rest.to_string() }
    }

    /// The line, counted from 1.
    pub fn line(&self) -> usize {
        self.line
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Line {} {}.", self.line, self.rest)
    }
}

/// Why a change to a card file was not made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("there is no card named \"{0}\"")]
    NoSuchCard(String),
    #[error("the deck to be saved does not have this file's cards")]
    OtherDeck,
    /// No card can have this text.
    #[error(transparent)]
    Card(#[from] CardError),
    /// The cards would not make a deck.
    #[error(transparent)]
    Deck(#[from] DeckError),
    #[error("the file cannot hold that: {0}")]
    CannotHold(String),
}

/// Why a card file could not be read or changed. Whatever the cause, the file is as it was.
#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error(transparent)]
    Io(#[from] FileError),
    /// The file is not a card file.
    #[error("{}", .problems.listed(&format!("{}: ", printable(.path))))]
    Invalid { path: PathBuf, problems: Problems },
    /// Another program has a [`Store`](crate::Store) on this file.
    #[error("{} is in use by another program that may save it", printable(.0))]
    InUse(PathBuf),
    /// Something else changed this file after the store read it.
    #[error("{} was changed by another program just now, so it was left alone", printable(.0))]
    Changed(PathBuf),
    /// The change cannot be made.
    #[error("{}: {why}", printable(.path))]
    Refused { path: PathBuf, why: Refusal },
    /// A reset would undo an edit that was made by hand.
    #[error(
        "{}: powers were edited by hand since play began (the {element} total is off by {by:+}), \
         and a reset would undo that",
        printable(.path)
    )]
    EditedByHand {
        path: PathBuf,
        /// The first element whose total shows it.
        element: Element,
        by: i64,
    },
    /// This `FILE.orig` has no cards, so a reset has nothing to restore from.
    #[error(
        "{} has no cards in it, so the powers from before play are not known: put a copy of it \
         back, or delete it to make the present powers the baseline",
        printable(.0)
    )]
    EmptyBaseline(PathBuf),
}

/// For `map_err`: the error "cannot `action` `path`".
pub(crate) fn failed(action: &'static str, path: &Path) -> impl FnOnce(io::Error) -> StoreError {
    move |cause| tabletop_files::failed(action, path)(cause).into()
}

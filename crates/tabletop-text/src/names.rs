//! What the players are called.

use crate::{NoMatch, find_name, join};
use std::{collections::BTreeSet, fmt, ops::Index, str::FromStr};
use tabletop::text::{excerpt, is_control};
use tabletop::{Game, Seat, record::Header, record::MAX_NAME_BYTES};

/// Different single words, one for each seat. They parse and display with commas between.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Names(Vec<String>);

/// A name that cannot be used or found. Its text is safe to print.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NameError {
    #[error("the name \"{0}\" is not a single word")]
    NotOneWord(String),
    #[error("the name \"{0}\" is longer than the limit of 16 KiB")]
    TooLong(String),
    #[error("the name \"{0}\" is given twice")]
    Twice(String),
    #[error("there must be {seats} names, not {given}")]
    Count {
        /// How many seats the game has.
        seats: usize,
        /// How many names there are.
        given: usize,
    },
    #[error("nobody is called \"{typed}\": the players are {}", .names.0.join(", "))]
    Unknown { typed: String, names: Names },
    #[error("\"{typed}\" could be {} or {}", .names[0], .names[1])]
    Ambiguous { typed: String, names: [String; 2] },
}

impl Names {
    /// Checks the names, which go by seat.
    ///
    /// It fails for the first name that is not one word, is too long, or is given twice.
    pub fn new(names: impl IntoIterator<Item = impl Into<String>>) -> Result<Self, NameError> {
        let names: Vec<String> = names.into_iter().map(Into::into).collect();
        let mut seen = BTreeSet::new();
        for name in &names {
            let fault = if name.is_empty() || name.contains(|c| parts_words(c) || is_control(c)) {
                NameError::NotOneWord
            } else if name.len() > MAX_NAME_BYTES {
                NameError::TooLong
            } else if !seen.insert(name.to_lowercase()) {
                NameError::Twice
            } else {
                continue;
            };
            return Err(fault(excerpt(name, 64)));
        }
        Ok(Self(names))
    }

    /// A typed name as one word, with dashes for its spaces and commas.
    pub fn one_word(typed: &str) -> String {
        join(typed.split(parts_words).filter(|word| !word.is_empty()), "-")
    }

    /// The names in a record's header, or else the `defaults`.
    ///
    /// It fails if a name cannot be used, or there is not one for each seat.
    pub fn from_header<G: Game>(header: &Header<G>, defaults: &[&str]) -> Result<Self, NameError> {
        let names = match &header.names {
            Some(names) => Self::new(names)?,
            None => Self::new(defaults.iter().copied())?,
        };
        names.for_seats(G::SEATS)
    }

    /// These names, if there is one for each of `seats`.
    ///
    /// It fails with [`NameError::Count`] if there is not.
    pub fn for_seats(self, seats: usize) -> Result<Self, NameError> {
        match self.0.len() {
            given if given == seats => Ok(self),
            given => Err(NameError::Count { seats, given }),
        }
    }

    /// The names, by seat.
    pub fn as_slice(&self) -> &[String] {
        &self.0
    }

    /// The seat for a number from 0, a name, or the start of just one name. Case is ignored.
    ///
    /// It fails if no name fits, or several do.
    pub fn seat(&self, word: &str) -> Result<Seat, NameError> {
        if let Some(number) = word.parse().ok().filter(|&n: &u8| usize::from(n) < self.0.len()) {
            return Ok(Seat::new(number));
        }
        let folded: Vec<_> = self.0.iter().map(|name| fold_case(name)).collect();
        let typed = excerpt(word, 20);
        match find_name(&fold_case(word), &folded) {
            Ok(at) => Ok(Seat::new(at as u8)),
            Err(NoMatch::Unknown) => Err(NameError::Unknown { typed, names: self.clone() }),
            Err(NoMatch::Ambiguous(both)) => {
                Err(NameError::Ambiguous { typed, names: both.map(|at| self.0[at].clone()) })
            }
        }
    }

    /// A word that [`seat`](Self::seat) reads as this seat. It is the seat's name, unless that
    /// is another seat's number.
    pub fn spell(&self, seat: Seat) -> String {
        match self.seat(&self[seat]) == Ok(seat) {
            true => self[seat].into(),
            false => seat.index().to_string(),
        }
    }
}

/// Prompts and flags take several names in a row, with these between them.
fn parts_words(c: char) -> bool {
    c.is_whitespace() || c == ','
}

/// Lower case. A Greek sigma has another form at the end of a word, which would keep the start of a
/// name from matching the name.
fn fold_case(word: &str) -> String {
    word.to_lowercase().replace('ς', "σ")
}

/// A seat that is not at the table has an empty name.
impl Index<Seat> for Names {
    type Output = str;

    fn index(&self, seat: Seat) -> &str {
        self.0.get(seat.index()).map_or("", String::as_str)
    }
}

impl FromStr for Names {
    type Err = NameError;

    fn from_str(text: &str) -> Result<Self, NameError> {
        Self::new(text.split(',').map(str::trim))
    }
}

impl fmt::Display for Names {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&join(&self.0, ","))
    }
}

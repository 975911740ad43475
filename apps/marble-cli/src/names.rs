//! What the four seats are called.

use anyhow::anyhow;
use marble_core::{MarbleMaster, SEATS, Seat, record::Header};
use std::{ops::Index, str::FromStr};
use tabletop::text::{excerpt, is_control};

const LONGEST: usize = 64;

/// Four different single words.
#[derive(Clone, Debug)]
pub(crate) struct Names([String; 4]);

impl Default for Names {
    fn default() -> Self {
        Self(["Anny", "Beth", "Carl", "Doug"].map(String::from))
    }
}

impl Names {
    fn new(names: Vec<String>) -> Result<Self, String> {
        for (at, name) in names.iter().enumerate() {
            let why = if name.is_empty()
                || name.contains(|c: char| c.is_whitespace() || c == ',' || is_control(c))
            {
                "is not a single word"
            } else if name.chars().count() > LONGEST {
                "is longer than the limit of 64 characters"
            } else if names[..at].iter().any(|other| other.to_lowercase() == name.to_lowercase()) {
                "is given twice"
            } else {
                continue;
            };
            return Err(format!("the name \"{}\" {why}", excerpt(name, LONGEST)));
        }
        names
            .try_into()
            .map(Self)
            .map_err(|names| format!("there must be four names, not {}", names.len()))
    }

    pub(crate) fn of(header: &Header<MarbleMaster>) -> anyhow::Result<Self> {
        header
            .names
            .clone()
            .map_or_else(|| Ok(Self::default()), Self::new)
            .map_err(|why| anyhow!(why))
    }

    pub(crate) fn to_vec(&self) -> Vec<String> {
        self.0.to_vec()
    }

    /// The seat for a number from 0, a name, or the start of just one name.
    pub(crate) fn seat(&self, word: &str) -> Result<Seat, String> {
        let (typed, names) =
            (word.to_lowercase(), self.0.each_ref().map(|name| name.to_lowercase()));
        let number = word.parse().ok().filter(|&number: &usize| number < SEATS.len());
        if let Some(at) = number.or(names.iter().position(|name| *name == typed)) {
            return Ok(SEATS[at]);
        }
        let begun: Vec<_> =
            SEATS.into_iter().filter(|seat| names[seat.index()].starts_with(&typed)).collect();
        match begun[..] {
            [seat] => Ok(seat),
            [] => Err(format!(
                "nobody is called \"{}\": the players are {}",
                excerpt(word, 20),
                self.0.join(", ")
            )),
            [a, b, ..] => Err(format!("\"{word}\" could be {} or {}", &self[a], &self[b])),
        }
    }

    /// A word that [`seat`](Self::seat) reads as this seat, even if its name is another's number.
    pub(crate) fn spell(&self, seat: Seat) -> String {
        if self.seat(&self[seat]) == Ok(seat) {
            self[seat].into()
        } else {
            seat.index().to_string()
        }
    }
}

impl FromStr for Names {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Self::new(text.split(',').map(|name| name.trim().into()).collect())
    }
}

impl Index<Seat> for Names {
    type Output = str;

    fn index(&self, seat: Seat) -> &str {
        &self.0[seat.index()]
    }
}

//! One god.

use crate::Powers;
use caseless::Caseless;
use serde::{Deserialize, Serialize};
use tabletop::text::is_control;
use unicode_normalization::UnicodeNormalization;

/// A name, a description and four powers. Its text is always safe to print.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "Json", try_from = "Json")]
pub struct Card {
    name: String,
    description: String,
    powers: Powers,
}

/// Text that a card cannot have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CardError {
    #[error("the name is empty")]
    NoName,
    #[error("the {field} is longer than the limit of {most} characters")]
    TooLong {
        /// `name` or `description`.
        field: &'static str,
        most: usize,
    },
    #[error("the {field} has a control character (U+{:04X})", u32::from(*.found))]
    Control {
        /// `name` or `description`.
        field: &'static str,
        found: char,
    },
}

impl Card {
    /// The most characters in a name.
    pub const MAX_NAME: usize = 64;
    /// The most characters in a description.
    pub const MAX_DESCRIPTION: usize = 256;

    /// A card. Spaces round the name and the description are dropped.
    ///
    /// It fails if the name is empty, or either text is too long or has a control character.
    pub fn new(
        name: &str,
        description: &str,
        powers: impl Into<Powers>,
    ) -> Result<Self, CardError> {
        let name = checked("name", name, Self::MAX_NAME)?;
        if name.is_empty() {
            return Err(CardError::NoName);
        }
        let description = checked("description", description, Self::MAX_DESCRIPTION)?;
        Ok(Self { name, description, powers: powers.into() })
    }

    /// The name, which is unique in its deck.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The description, which may be empty.
    pub fn description(&self) -> &str {
        &self.description
    }

    /// The four powers.
    pub fn powers(&self) -> Powers {
        self.powers
    }

    /// The same card with other powers.
    #[must_use]
    pub fn with_powers(&self, powers: impl Into<Powers>) -> Self {
        Self { powers: powers.into(), ..self.clone() }
    }

    /// What names are compared by: it ignores case, and how an accent is encoded.
    pub fn name_key(name: &str) -> String {
        match name.trim() {
            name if name.is_ascii() => name.to_ascii_lowercase(),
            name => name.nfd().default_case_fold().nfc().collect(),
        }
    }
}

fn checked(field: &'static str, text: &str, most: usize) -> Result<String, CardError> {
    let text = text.trim();
    if text.chars().nth(most).is_some() {
        return Err(CardError::TooLong { field, most });
    }
    match text.chars().find(|&c| is_control(c)) {
        Some(found) => Err(CardError::Control { field, found }),
        None => Ok(text.into()),
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Card", expecting = "a card")]
struct Json {
    name: String,
    #[serde(default)]
    description: String,
    earth: u32,
    water: u32,
    air: u32,
    fire: u32,
}

impl From<Card> for Json {
    fn from(Card { name, description, powers: Powers([earth, water, air, fire]) }: Card) -> Self {
        Self { name, description, earth, water, air, fire }
    }
}

impl TryFrom<Json> for Card {
    type Error = CardError;

    fn try_from(json: Json) -> Result<Self, CardError> {
        Self::new(&json.name, &json.description, [json.earth, json.water, json.air, json.fire])
    }
}

//! A person's name, which everyone must be able to see and to tell from the others.

use crate::error::{Result, invalid};
use crate::limits::NAME_CHARACTERS;
use tabletop_text::{Names, join};
use unicode_security::skeleton;

/// Unicode counts the blank Braille pattern as a symbol, but it looks like a space.
const BLANK: char = '\u{2800}';

/// As it was typed, with single spaces.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Name(pub(crate) String);

impl Name {
    /// `None` if nothing was typed.
    pub fn parse(typed: &str) -> Result<Option<Self>> {
        let refused = |why: &str| Err(invalid(format!("a name {why}")).at("name"));
        let words = typed.split(|c: char| c.is_whitespace() || c == BLANK);
        let name = Self(join(words.filter(|word| skeleton(word).next().is_some()), " "));
        if name.0.chars().count() > NAME_CHARACTERS {
            refused(&format!("may have {NAME_CHARACTERS} characters at most"))
        } else if name.0.contains(tabletop::text::is_control) {
            refused("may not have control characters")
        } else if name.0.is_empty() && !typed.trim().is_empty() {
            refused("must have something in it that can be seen")
        } else {
            Ok(Some(name).filter(|name| !name.word().is_empty()))
        }
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// A name in a record is one word, so dashes join several.
    pub(crate) fn word(&self) -> String {
        Names::one_word(&self.0)
    }

    /// Whether they differ only in case, in what cannot be seen, or in letters that look the same.
    pub(crate) fn looks_like(&self, other: &Self) -> bool {
        let alike = |one: &str, other: &str| skeleton(one).eq(skeleton(other));
        let (one, other) = (self.word(), other.word());
        alike(&one, &other) || alike(&one.to_lowercase(), &other.to_lowercase())
    }
}

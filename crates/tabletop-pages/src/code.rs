//! The short code that names a table.

use std::fmt;
use tabletop::Random;

/// No vowels, so that a code spells nothing, and no characters that are easily confused.
const ALPHABET: &[u8] = b"23456789BCDFGHJKMNPQRSTVWXYZ";
const LENGTH: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Code([u8; LENGTH]);

impl Code {
    pub fn random(random: &mut Random) -> Self {
        Self(std::array::from_fn(|_| ALPHABET[random.below(ALPHABET.len() as u32) as usize]))
    }

    /// Reads a code as a person may type it: in either case, with spaces or punctuation.
    pub fn parse(text: &str) -> Option<Self> {
        let bytes = text.bytes().filter(|byte| byte.is_ascii_alphanumeric());
        let bytes: Vec<_> = bytes.take(LENGTH + 1).map(|byte| byte.to_ascii_uppercase()).collect();
        let code = Self(bytes.try_into().ok()?);
        code.0.iter().all(|byte| ALPHABET.contains(byte)).then_some(code)
    }

    pub fn as_str(&self) -> &str {
        str::from_utf8(&self.0).expect("the alphabet is ASCII")
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

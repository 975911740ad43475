//! The secret that proves who has a seat.

use sha2::{Digest, Sha256};
use tabletop_pages::meta::TokenHash;

/// It has neither `Debug` nor `Display`, so that it cannot reach a log by accident.
#[derive(Clone)]
pub(crate) struct Token(String);

impl Token {
    pub(crate) fn random() -> Self {
        Self(format!("{:032x}", rand::random::<u128>()))
    }

    /// What a client says is its token.
    pub(crate) fn claimed(text: &str) -> Self {
        Self(text.trim().into())
    }

    pub(crate) fn reveal(&self) -> &str {
        &self.0
    }

    /// A token has 128 random bits, so a fast hash is enough.
    pub(crate) fn hash(&self) -> TokenHash {
        let digits = Sha256::digest(&self.0).into_iter().flat_map(|byte| [byte >> 4, byte & 15]);
        TokenHash(digits.filter_map(|digit| char::from_digit(digit.into(), 16)).collect())
    }
}

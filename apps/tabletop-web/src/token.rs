//! A secret that proves who someone is: a seat's token, or a browser's key.

use sha2::{Digest, Sha256};
use tabletop_pages::holder::TokenHash;

const DIGITS: usize = 32;

/// It has neither `Debug` nor `Display`, so that it cannot reach a log by accident.
#[derive(Clone)]
pub(crate) struct Token(String);

impl Token {
    pub(crate) fn random() -> Self {
        Self(format!("{:0DIGITS$x}", rand::random::<u128>()))
    }

    /// What a client says is its token.
    pub(crate) fn claimed(text: &str) -> Self {
        Self(text.trim().into())
    }

    pub(crate) fn well_formed(text: &str) -> Option<Self> {
        let is_ours = text.len() == DIGITS && text.bytes().all(|byte| byte.is_ascii_hexdigit());
        is_ours.then(|| Self(text.into()))
    }

    /// A secret for one `purpose`, from which this one cannot be worked out.
    pub(crate) fn derive(&self, purpose: &str) -> Self {
        Self(Self(format!("{purpose}:{}", self.0)).hash().0[..DIGITS].into())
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

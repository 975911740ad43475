//! Who holds a seat, and how they prove it. Only hashes of their secrets come this far.

use serde::{Deserialize, Serialize};

/// What is stored in place of a seat's token or a browser's key.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct TokenHash(pub String);

/// The default is a holder that no credentials match.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Holder {
    pub token: TokenHash,
    /// A program has only the token.
    pub browser: Option<Browser>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Browser {
    pub key: TokenHash,
    /// With the key, it gives the token. It is new for each seat, so an old link never works again.
    pub salt: String,
}

/// What a request offers as proof.
#[derive(Clone, Debug, Default)]
pub struct Credentials {
    pub token: Option<TokenHash>,
    pub key: Option<TokenHash>,
}

impl Credentials {
    pub fn of_token(token: TokenHash) -> Self {
        Self { token: Some(token), key: None }
    }
}

impl Holder {
    pub fn matches(&self, offered: &Credentials) -> bool {
        offered.token.as_ref() == Some(&self.token)
            || self.browser.as_ref().is_some_and(|own| offered.key.as_ref() == Some(&own.key))
    }
}

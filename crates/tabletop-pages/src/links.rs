//! Where pages link to.

use std::fmt::Display;

/// How the pages for one request link to the site.
#[derive(Clone, Debug)]
pub struct Links {
    /// The path that the site is under.
    pub base: String,
    /// The scheme and host that a friend should use.
    pub origin: String,
    /// Whether only this computer can reach the server.
    pub is_local: bool,
    /// Changes whenever any asset does.
    pub assets_version: u64,
}

impl Links {
    /// A link within the site. `path` begins with a slash.
    pub fn to(&self, path: impl Display) -> String {
        format!("{}{path}", self.base)
    }

    /// A link to a table, or to something under it.
    pub fn table(&self, code: impl Display, rest: &str) -> String {
        self.to(format_args!("/tables/{code}{rest}"))
    }

    pub fn version(&self) -> String {
        format!("{:x}", self.assets_version)
    }

    /// The whole address for a link within the site, to give to another device.
    pub fn shared(&self, link: &str) -> String {
        format!("{}{link}", self.origin)
    }
}

//! What a page knows of the browser that it is for, and how it links to the site.

use crate::room::Membership;
use std::fmt::Display;

#[derive(Clone, Debug)]
pub struct Visitor {
    pub links: Links,
    pub host: Host,
    /// The name that they last played under. It is empty if they chose to give none.
    pub name: Option<String>,
    /// What they are to the table that the page shows.
    pub membership: Membership,
    /// Whether they must give the server's password to make a table.
    pub needs_password: bool,
    /// New for each page. A form that is sent twice with it makes one table.
    pub request_id: String,
}

/// Where the tables are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Host {
    Server,
    /// The offline page, at which one person plays the bots.
    Browser {
        can_store: bool,
    },
}

impl Visitor {
    /// Whether other people can come to the table.
    pub(crate) fn has_company(&self) -> bool {
        self.host == Host::Server
    }
}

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

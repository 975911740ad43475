//! What a page knows of the browser that it is for.

use crate::{links::Links, meta::Standing};

#[derive(Clone, Debug)]
pub struct Visitor {
    pub links: Links,
    pub host: Host,
    /// The name that they last played under. It is empty if they chose to give none.
    pub name: Option<String>,
    /// What they are to the table that the page shows.
    pub standing: Standing,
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

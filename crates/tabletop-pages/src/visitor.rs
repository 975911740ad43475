//! What a page knows of the browser that it is for.

use crate::{links::Links, meta::Standing};

#[derive(Clone, Debug)]
pub struct Visitor {
    pub links: Links,
    /// The name that they last played under. It is empty if they chose to give none.
    pub name: Option<String>,
    /// What they are to the table that the page shows.
    pub standing: Standing,
    /// Whether they must give the server's password to make a table.
    pub needs_password: bool,
    /// New for each page. A form that is sent twice with it makes one table.
    pub request_id: String,
}

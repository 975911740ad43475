//! What the page's scripts ask, and what they are told to do.

use serde::{Deserialize, Serialize};
use tabletop_pages::visitor::Links;

#[derive(Deserialize)]
pub(crate) struct Request {
    /// A path, and maybe a query.
    pub(crate) address: String,
    /// The fields of a form that is posted.
    pub(crate) form: Option<Vec<(String, String)>>,
    /// The name of the form's field that has a file.
    pub(crate) file_field: Option<String>,
    /// The name that the person last played under.
    pub(crate) name: Option<String>,
    pub(crate) can_store: bool,
    /// In milliseconds since 1970.
    pub(crate) now: u64,
}

#[derive(Default, Serialize)]
pub(crate) struct Reply {
    pub(crate) page: Option<String>,
    pub(crate) redirect: Option<String>,
    /// A file's name and content.
    pub(crate) download: Option<(String, Vec<u8>)>,
    /// What to store, by key: all of it, or none.
    pub(crate) save: Vec<(String, String)>,
    /// The person's name, if they have given one.
    pub(crate) name: Option<String>,
    /// Something to tell them on the next page.
    pub(crate) warning: Option<String>,
    /// The milliseconds until the bots move, if it is their turn.
    pub(crate) wait: Option<u64>,
}

impl Reply {
    pub(crate) fn page(html: impl Into<String>) -> Self {
        Self { page: Some(html.into()), ..Self::default() }
    }

    pub(crate) fn redirect(link: String) -> Self {
        Self { redirect: Some(link), ..Self::default() }
    }

    pub(crate) fn download(name: impl Into<String>, content: impl Into<Vec<u8>>) -> Self {
        Self { download: Some((name.into(), content.into())), ..Self::default() }
    }
}

/// An address is what follows the `#` in the page's own.
pub(crate) fn links() -> Links {
    Links { base: "#".into(), origin: String::new(), is_local: true, assets_version: 0 }
}

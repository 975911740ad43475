//! The server's pages, served inside the browser. The scripts in `page` give this each request, and
//! keep what it says to store. `.ci/offline-page` makes them all into one file.

mod routes;
mod saved;
mod table;
mod tables;

use saved::Saved;
use serde::{Deserialize, Serialize};
use std::{collections::HashMap, time::Duration};
use table::Table;
use tabletop_pages::{assets::Assets, catalog::Catalog, code::Code, error::Result, html};
use tabletop_pages::{opened_record::OpenedRecord, pacing::Tempo};
#[cfg(target_arch = "wasm32")]
use wasm_bindgen::prelude::wasm_bindgen;

/// Every table that this browser has.
#[cfg_attr(target_arch = "wasm32", wasm_bindgen)]
pub struct Site {
    catalog: Catalog,
    tempo: Tempo,
    /// One that cannot be read is kept as its error, so that it is never written over.
    saved: HashMap<Code, Result<Saved>>,
    /// The table that was last asked for, with its bots.
    open: Option<Table>,
    record: Option<Box<dyn OpenedRecord>>,
}

#[derive(Deserialize)]
struct Request {
    /// A path, and maybe a query.
    address: String,
    /// The fields of a form that is posted.
    form: Option<Vec<(String, String)>>,
    /// The name of the form's field that has a file.
    file_field: Option<String>,
    /// The name that the person last played under.
    name: Option<String>,
    can_store: bool,
    /// In milliseconds since 1970.
    now: u64,
}

#[derive(Default, Serialize)]
struct Reply {
    page: Option<String>,
    redirect: Option<String>,
    /// A file's name and content.
    download: Option<(String, Vec<u8>)>,
    /// A table's code, and what to store for it.
    save: Option<(String, String)>,
    /// The person's name, if they have given one.
    name: Option<String>,
    /// Something to tell them on the next page.
    warning: Option<String>,
    /// The milliseconds until the bots move, if it is their turn.
    wait: Option<u64>,
}

#[cfg_attr(target_arch = "wasm32", wasm_bindgen)]
impl Site {
    /// The bots pause for so many milliseconds between their turns.
    #[cfg_attr(target_arch = "wasm32", wasm_bindgen(constructor))]
    pub fn new(bot_pause: u32) -> Self {
        let tagline = "Two small games against the bots. They need no network.";
        let mut catalog = Catalog { tagline, ..Catalog::default() };
        catalog.add::<marble_pages::MarblePages>();
        catalog.add::<wgg_pages::WggPages>();
        let bot_pause = Duration::from_millis(bot_pause.into());
        let tempo = Tempo { bot_pause, late_after: Duration::ZERO };
        Self { catalog, tempo, saved: HashMap::new(), open: None, record: None }
    }

    /// The CSS for every page.
    pub fn style(&self) -> String {
        Assets::new(&self.catalog).whole_style()
    }

    /// Takes a table as it is stored, in place of the one in memory.
    pub fn load(&mut self, code: &str, stored: &str) {
        let Some(code) = Code::parse(code) else { return };
        self.open.take_if(|table| table.code == code);
        self.saved.insert(code, Saved::read(stored));
    }

    /// Answers a `Request` with a `Reply`, both as JSON. The form's `file` comes apart, as it may be large.
    pub fn handle(&mut self, request: &str, file: &[u8]) -> String {
        let request = serde_json::from_str(request).map_err(tabletop_pages::error::invalid);
        let reply =
            request.and_then(|request| self.route(&request, file)).unwrap_or_else(|error| {
                let page = html::refusal(&routes::links(), &error.why, error.field.as_deref());
                Reply::page(page)
            });
        serde_json::to_string(&reply).expect("numbers and text are always JSON")
    }
}

impl Reply {
    fn page(html: impl Into<String>) -> Self {
        Self { page: Some(html.into()), ..Self::default() }
    }

    fn redirect(link: String) -> Self {
        Self { redirect: Some(link), ..Self::default() }
    }

    fn download(name: impl Into<String>, content: impl Into<Vec<u8>>) -> Self {
        Self { download: Some((name.into(), content.into())), ..Self::default() }
    }
}

fn new_seed() -> u64 {
    getrandom::u64().expect("every browser with WebAssembly has random numbers")
}

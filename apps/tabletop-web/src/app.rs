//! What every route can reach.

use crate::{site::Site, tables::Tables, throttle::Throttle};

pub(crate) struct App {
    pub(crate) site: Site,
    pub(crate) tables: Tables,
    /// The content of `--cards`.
    pub(crate) card_file: Option<Vec<u8>>,
    pub(crate) max_tables: u32,
    pub(crate) new_tables: Throttle,
    pub(crate) wrong_codes: Throttle,
}

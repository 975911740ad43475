//! What every route can reach.

use crate::{site::Site, tables::Tables, throttle::Throttle};
use std::sync::Arc;
use tokio::sync::Mutex;

pub(crate) struct App {
    pub(crate) site: Site,
    pub(crate) tables: Tables,
    /// The content of `--cards`.
    pub(crate) card_file: Option<Vec<u8>>,
    pub(crate) max_tables: u32,
    pub(crate) new_tables: Throttle,
    pub(crate) wrong_codes: Throttle,
    pub(crate) reviews: Throttle,
    /// Reviews take turns here and not in the bots' pool, where a long one would hold up every game.
    pub(crate) reviewer: Arc<Mutex<()>>,
}

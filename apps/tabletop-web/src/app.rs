//! What every route can reach.

use crate::{
    account::Accounts, database::Database, password::Password, site::Site, tables::Tables,
};
use tabletop_pages::{catalog::Catalog, pacing::Tempo};
use tokio::time::Instant;

pub(crate) struct App {
    pub(crate) site: Site,
    pub(crate) catalog: Catalog,
    pub(crate) database: Database,
    pub(crate) tables: Tables,
    pub(crate) accounts: Accounts,
    pub(crate) tempo: Tempo,
    pub(crate) started: Instant,
    /// The content of `--cards`.
    pub(crate) card_file: Option<Vec<u8>>,
    pub(crate) password: Option<Password>,
}

//! What every route can reach.

use crate::{
    account::Accounts, database::Database, password::Password, site::Site, tables::Tables,
};
use std::sync::Arc;
use tabletop_pages::catalog::Catalog;

pub(crate) struct App {
    pub(crate) site: Site,
    pub(crate) catalog: Arc<Catalog>,
    pub(crate) database: Arc<Database>,
    pub(crate) tables: Arc<Tables>,
    pub(crate) accounts: Accounts,
    /// The content of `--cards`.
    pub(crate) card_file: Option<Vec<u8>>,
    pub(crate) password: Option<Password>,
}

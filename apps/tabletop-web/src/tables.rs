//! The tables that are in memory. One is restored when it is asked for, and leaves when it is idle.

use crate::code::Code;
use crate::refusal::{Refusal, Result};
use crate::table::{Services, Table};
use marble_core::MarbleMaster;
use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use tabletop::Game;
use wgg_core::WarOfGods;

pub(crate) enum AnyTable {
    Marble(Table<MarbleMaster>),
    Wgg(Table<WarOfGods>),
}

/// Runs `$body` with `$table` as the table of whichever game it is.
macro_rules! with_table {
    ($any:expr, $table:ident => $body:expr) => {
        match &*$any {
            $crate::tables::AnyTable::Marble($table) => $body,
            $crate::tables::AnyTable::Wgg($table) => $body,
        }
    };
}
pub(crate) use with_table;

type Loaded = HashMap<Code, Arc<AnyTable>>;

pub(crate) struct Tables {
    pub(crate) services: Arc<Services>,
    loaded: Arc<Mutex<Loaded>>,
    /// A code's hash chooses one of these, so that no table is restored twice at once.
    restoring: [tokio::sync::Mutex<()>; 16],
    hasher: RandomState,
}

impl Tables {
    pub(crate) fn new(services: Services) -> Self {
        let (loaded, restoring, hasher) = Default::default();
        Self { services: Arc::new(services), loaded, restoring, hasher }
    }

    pub(crate) async fn find(&self, code: Code) -> Result<Option<Arc<AnyTable>>> {
        if let Some(table) = self.in_memory(code) {
            return Ok(Some(table));
        }
        let lock = &self.restoring[self.hasher.hash_one(code) as usize % self.restoring.len()];
        let _restoring = lock.lock().await;
        if let Some(table) = self.in_memory(code) {
            return Ok(Some(table));
        }
        let Some(stored) = self.services.database.table(code).await? else { return Ok(None) };
        let (services, loaded) = (Arc::clone(&self.services), Arc::clone(&self.loaded));
        let try_unload = move || unload_if_unused(&loaded, code);
        let table = Arc::new(match &*stored.row.game {
            MarbleMaster::NAME => {
                AnyTable::Marble(Table::start(code, stored, services, try_unload).await?)
            }
            WarOfGods::NAME => {
                AnyTable::Wgg(Table::start(code, stored, services, try_unload).await?)
            }
            other => return Err(Refusal::damaged(code, format_args!("its game is {other}"))),
        });
        lock_loaded(&self.loaded).insert(code, Arc::clone(&table));
        Ok(Some(table))
    }

    fn in_memory(&self, code: Code) -> Option<Arc<AnyTable>> {
        lock_loaded(&self.loaded).get(&code).cloned()
    }
}

/// Every request and socket holds the table, and gets it under this lock. So a count of one means
/// that nobody is using it, and that nobody can begin to.
fn unload_if_unused(loaded: &Mutex<Loaded>, code: Code) -> bool {
    let mut loaded = lock_loaded(loaded);
    loaded.get(&code).is_some_and(|table| Arc::strong_count(table) == 1)
        && loaded.remove(&code).is_some()
}

fn lock_loaded(loaded: &Mutex<Loaded>) -> MutexGuard<'_, Loaded> {
    loaded.lock().unwrap_or_else(PoisonError::into_inner)
}

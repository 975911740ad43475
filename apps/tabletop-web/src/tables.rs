//! The tables that are in memory. One is restored when it is asked for, and leaves when it is idle.

use crate::error::Result;
use crate::table::{Services, Table};
use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use tabletop_pages::code::Code;

type Loaded = HashMap<Code, Arc<Table>>;

pub(crate) struct Tables {
    pub(crate) services: Arc<Services>,
    loaded: Arc<Mutex<Loaded>>,
    /// A code's hash chooses one of these, so that no table is restored twice at once.
    restoring: [tokio::sync::Mutex<()>; 16],
    hasher: RandomState,
}

impl Tables {
    pub(crate) fn new(services: Services) -> Self {
        Self {
            services: Arc::new(services),
            loaded: Arc::default(),
            restoring: Default::default(),
            hasher: RandomState::new(),
        }
    }

    pub(crate) async fn find(&self, code: Code) -> Result<Option<Arc<Table>>> {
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
        let table = Arc::new(Table::start(code, stored, services, try_unload).await?);
        lock_loaded(&self.loaded).insert(code, Arc::clone(&table));
        Ok(Some(table))
    }

    fn in_memory(&self, code: Code) -> Option<Arc<Table>> {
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

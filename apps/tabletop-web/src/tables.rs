//! The tables that are in memory. One is restored when it is asked for, and leaves when it is idle.

use crate::{account::Account, database::reading, lock::locked, table::LiveTable, table::Shared};
use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use tabletop_pages::code::Code;
use tabletop_pages::error::{Result, bug};
use tokio::sync::SetOnce;

/// It is set when the table has been restored. Everyone who asks until then waits for that one restore.
type Slot = Arc<SetOnce<Result<Arc<LiveTable>>>>;

pub(crate) struct Tables {
    slots: Mutex<HashMap<Code, Slot>>,
    shared: Arc<Shared>,
}

impl Tables {
    pub(crate) fn new(shared: Shared) -> Arc<Self> {
        Arc::new(Self { slots: Mutex::default(), shared: Arc::new(shared) })
    }

    /// If the table must be restored, `account` pays for that.
    pub(crate) async fn find(
        self: &Arc<Self>,
        code: Code,
        account: &Arc<Account>,
    ) -> Result<Option<Arc<LiveTable>>> {
        let known = locked(&self.slots).get(&code).cloned();
        let slot = match known {
            Some(slot) => slot,
            None => {
                let size =
                    self.shared.database.look_up(move |db| reading::size(db, code, None)).await?;
                let Some(size) = size else { return Ok(None) };
                account.lane(size).admit()?;
                let mut slots = locked(&self.slots);
                Arc::clone(slots.entry(code).or_insert_with(|| self.restore(code, size, account)))
            }
        };
        slot.wait().await.clone().map(Some)
    }

    /// It goes on even if whoever asked has left.
    fn restore(self: &Arc<Self>, code: Code, size: usize, account: &Arc<Account>) -> Slot {
        let (tables, owner, slot) = (Arc::clone(self), Arc::clone(self), Slot::default());
        let unload = move || owner.unload_if_unused(code);
        let table = tokio::spawn(LiveTable::start(
            Arc::clone(&self.shared),
            code,
            size,
            Arc::clone(account),
            unload,
        ));
        let filled = Arc::clone(&slot);
        tokio::spawn(async move {
            let table = table.await.unwrap_or_else(|_| Err(bug()));
            if table.is_err() {
                locked(&tables.slots).remove(&code);
            }
            _ = filled.set(table.map(Arc::new));
        });
        slot
    }

    pub(crate) fn is_in_memory(&self, code: &str) -> bool {
        Code::parse(code).is_some_and(|code| locked(&self.slots).contains_key(&code))
    }

    /// Every request and socket holds the table or its slot, and gets that under this lock. So
    /// counts of one mean that nobody is using it, and that nobody can begin to.
    fn unload_if_unused(&self, code: Code) -> bool {
        let mut slots = locked(&self.slots);
        let is_unused = slots.get(&code).is_some_and(|slot| {
            Arc::strong_count(slot) == 1
                && matches!(slot.get(), Some(Ok(table)) if Arc::strong_count(table) == 1)
        });
        is_unused && slots.remove(&code).is_some()
    }
}

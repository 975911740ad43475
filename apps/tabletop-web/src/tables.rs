//! The tables that are in memory. One is restored when it is asked for, and leaves when it is idle.

use crate::error::{HttpError, Result};
use crate::{account::Account, app::App, database::reading, locked, table::Table};
use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use tabletop_pages::code::Code;
use tokio::sync::SetOnce;

/// It is set when the table has been restored. Everyone who asks until then waits for that one restore.
type Slot = Arc<SetOnce<Result<Arc<Table>>>>;

#[derive(Default)]
pub(crate) struct Tables(Mutex<HashMap<Code, Slot>>);

impl Tables {
    pub(crate) fn is_in_memory(&self, code: &str) -> bool {
        Code::parse(code).is_some_and(|code| locked(&self.0).contains_key(&code))
    }

    /// Every request and socket holds the table or its slot, and gets that under this lock. So
    /// counts of one mean that nobody is using it, and that nobody can begin to.
    pub(crate) fn unload_if_unused(&self, code: Code) -> bool {
        let mut slots = locked(&self.0);
        let is_unused = slots.get(&code).is_some_and(|slot| {
            Arc::strong_count(slot) == 1
                && matches!(slot.get(), Some(Ok(table)) if Arc::strong_count(table) == 1)
        });
        is_unused && slots.remove(&code).is_some()
    }
}

/// If the table must be restored, `account` pays for that.
pub(crate) async fn find(
    app: &Arc<App>,
    code: Code,
    account: &Arc<Account>,
) -> Result<Option<Arc<Table>>> {
    let known = locked(&app.tables.0).get(&code).cloned();
    let slot = match known {
        Some(slot) => slot,
        None => {
            let size = app.database.look_up(move |db| reading::size(db, code, None)).await?;
            let Some(size) = size else { return Ok(None) };
            account.lane(size).admit()?;
            let mut slots = locked(&app.tables.0);
            Arc::clone(slots.entry(code).or_insert_with(|| restore(app, code, size, account)))
        }
    };
    slot.wait().await.clone().map(Some)
}

/// It goes on even if whoever asked has left.
fn restore(app: &Arc<App>, code: Code, size: usize, account: &Arc<Account>) -> Slot {
    let (app, slot) = (Arc::clone(app), Slot::default());
    let table = tokio::spawn(Table::start(Arc::clone(&app), code, size, Arc::clone(account)));
    let filled = Arc::clone(&slot);
    tokio::spawn(async move {
        let table = table.await.unwrap_or_else(|_| Err(HttpError::bug()));
        if table.is_err() {
            locked(&app.tables.0).remove(&code);
        }
        _ = filled.set(table.map(Arc::new));
    });
    slot
}

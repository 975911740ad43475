//! What the server does by itself from time to time.

use crate::app::App;
use std::{sync::Arc, time::Duration};
use tabletop_pages::error::Result;

const PAUSE: Duration = Duration::from_secs(600);
/// A full disk is when deleting matters most, so it is tried again soon.
const RETRY: Duration = Duration::from_secs(2);

pub(crate) async fn run(app: Arc<App>, keep_days: Option<u32>) {
    loop {
        app.accounts.forget_settled();
        let mut has_failed = false;
        while let Some(days) = keep_days
            && let Err(error) = delete_idle_tables(&app, days).await
        {
            if !std::mem::replace(&mut has_failed, true) {
                tracing::error!(why = error.why, "old tables could not be deleted yet");
            }
            tokio::time::sleep(RETRY).await;
            app.accounts.forget_settled();
        }
        tokio::time::sleep(PAUSE).await;
    }
}

async fn delete_idle_tables(app: &App, days: u32) -> Result<()> {
    let mut last = -1;
    while let Some((id, code)) = app.database.next_idle_table(last, days).await? {
        last = id;
        if !app.tables.is_in_memory(&code) {
            app.database.delete(id).await?;
            tracing::info!(table = %code, "deleted an idle table");
        }
    }
    Ok(())
}

//! A table that is in memory, as the routes use it.

mod feeds;
mod task;

pub(crate) use task::Services;

use crate::error::{HttpError, Result};
use crate::limits::QUEUED_REQUESTS;
use feeds::Feeds;
use std::sync::Arc;
use tabletop_pages::stored::{Start, StoredTable};
use tabletop_pages::{code::Code, error::damaged, holder::Credentials, request::Request};
use task::{Message, Task};
use tokio::sync::{mpsc, oneshot};

pub(crate) struct Table {
    pub(crate) feeds: Arc<Feeds>,
    code: Code,
    inbox: mpsc::Sender<Message>,
}

impl Table {
    /// Restores the table and starts its task. When it is idle, the task asks `try_unload`.
    pub(crate) async fn start(
        code: Code,
        stored: StoredTable,
        services: Arc<Services>,
        try_unload: impl Fn() -> bool + Send + 'static,
    ) -> Result<Self> {
        let task = Task::restore(code, stored, services).await?;
        let (feeds, (inbox, messages)) = (task.feeds(), mpsc::channel(QUEUED_REQUESTS));
        tokio::spawn(task.run(messages, try_unload));
        Ok(Self { feeds, code, inbox })
    }

    /// Returns once the change has been committed and published, or refused.
    pub(crate) async fn change(&self, by: Credentials, request: Request) -> Result<()> {
        self.ask(|reply| Message::Change(by, Box::new(request), reply)).await
    }

    /// The card file that the table was made with, with the powers as they are now.
    pub(crate) async fn card_file(&self, start: Start) -> Result<Option<Vec<u8>>> {
        self.ask(|reply| Message::GetCardFile(start, reply)).await
    }

    async fn ask<T>(
        &self,
        message: impl FnOnce(oneshot::Sender<Result<T>>) -> Message,
    ) -> Result<T> {
        let (reply, answer) = oneshot::channel();
        if let Err(mpsc::error::TrySendError::Full(_)) = self.inbox.try_send(message(reply)) {
            return Err(HttpError::too_many("too many requests are waiting at this table"));
        }
        answer.await.map_err(|_| damaged(self.code, "its task has stopped"))?
    }
}

//! A table that is in memory, as the routes use it.

mod feeds;
mod task;

use crate::{account::Account, limits::QUEUED_REQUESTS};
use tabletop_pages::error::{Result, bug, too_many};
pub(crate) use task::Shared;

use feeds::Feeds;
use std::sync::Arc;
use tabletop_pages::{code::Code, holder::Credentials, request::Request};
use task::{Message, Task};
use tokio::sync::{mpsc, oneshot};

pub(crate) struct LiveTable {
    pub(crate) feeds: Arc<Feeds>,
    inbox: mpsc::Sender<Message>,
}

impl LiveTable {
    /// Restores the table, which has this `size`, and starts its task. That ends once the table is idle
    /// and `unload` says that it has left memory.
    pub(crate) async fn start(
        shared: Arc<Shared>,
        code: Code,
        size: usize,
        payer: Arc<Account>,
        unload: impl Fn() -> bool + Send + 'static,
    ) -> Result<Self> {
        let task = Task::restore(shared, code, size, payer).await?;
        let (feeds, (inbox, messages)) = (task.feeds(), mpsc::channel(QUEUED_REQUESTS));
        tokio::spawn(task.run(messages, unload));
        Ok(Self { feeds, inbox })
    }

    /// Returns once the change has been committed and published, or refused.
    pub(crate) async fn change(
        &self,
        payer: &Arc<Account>,
        by: Credentials,
        request: Request,
    ) -> Result<()> {
        self.ask(|reply| Message::Change(Arc::clone(payer), by, Box::new(request), reply)).await
    }

    /// The card file that the table was made with, with the powers as they are now.
    pub(crate) async fn card_file(&self, payer: &Arc<Account>) -> Result<Option<Vec<u8>>> {
        self.ask(|reply| Message::GetCardFile(Arc::clone(payer), reply)).await
    }

    async fn ask<T>(
        &self,
        message: impl FnOnce(oneshot::Sender<Result<T>>) -> Message,
    ) -> Result<T> {
        let (reply, answer) = oneshot::channel();
        if let Err(mpsc::error::TrySendError::Full(_)) = self.inbox.try_send(message(reply)) {
            return Err(too_many("too many requests are waiting at this table"));
        }
        answer.await.map_err(|_| bug())?
    }
}

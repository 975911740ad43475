//! A table that is in memory, as the routes use it.

mod feeds;
mod task;

use crate::error::{HttpError, Result};
use crate::{account::Account, app::App, limits::QUEUED_REQUESTS};
use feeds::Feeds;
use std::sync::Arc;
use tabletop_pages::{code::Code, holder::Credentials, request::Request};
use task::{Message, Task};
use tokio::sync::{mpsc, oneshot};

pub(crate) struct Table {
    pub(crate) feeds: Arc<Feeds>,
    inbox: mpsc::Sender<Message>,
}

impl Table {
    /// Restores the table, which has this `size`, and starts its task.
    pub(crate) async fn start(
        app: Arc<App>,
        code: Code,
        size: usize,
        payer: Arc<Account>,
    ) -> Result<Self> {
        let task = Task::restore(app, code, size, payer).await?;
        let (feeds, (inbox, messages)) = (task.feeds(), mpsc::channel(QUEUED_REQUESTS));
        tokio::spawn(task.run(messages));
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
            return Err(HttpError::too_many("too many requests are waiting at this table"));
        }
        answer.await.map_err(|_| HttpError::bug())?
    }
}

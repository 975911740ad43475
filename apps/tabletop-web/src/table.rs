//! A table that is in memory, as the routes use it.

mod feeds;
mod meta;
mod referee;
mod snapshot;
mod task;

pub(crate) use meta::{Meta, clean_name};
pub(crate) use referee::Given;
pub(crate) use snapshot::{Play, Player, Prompt, Snapshot};
pub(crate) use task::{Request, Services};

use crate::code::Code;
use crate::database::StoredTable;
use crate::game::WebGame;
use crate::limits::QUEUED_REQUESTS;
use crate::refusal::{Refusal, Result};
use feeds::Feeds;
use std::sync::Arc;
use task::{Message, Task};
use tokio::sync::{mpsc, oneshot};

pub(crate) struct Table<G: WebGame> {
    pub(crate) feeds: Arc<Feeds<G>>,
    code: Code,
    inbox: mpsc::Sender<Message<G>>,
}

impl<G: WebGame> Table<G> {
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
    pub(crate) async fn change(&self, request: Request) -> Result<()> {
        self.ask(|reply| Message::Change(request, reply)).await
    }

    /// The game as it stands, with its secrets.
    pub(crate) async fn game(&self) -> Result<G> {
        self.ask(Message::GetGame).await
    }

    async fn ask<T>(
        &self,
        message: impl FnOnce(oneshot::Sender<Result<T>>) -> Message<G>,
    ) -> Result<T> {
        let (reply, answer) = oneshot::channel();
        if let Err(mpsc::error::TrySendError::Full(_)) = self.inbox.try_send(message(reply)) {
            return Err(Refusal::too_many("too many requests are waiting at this table"));
        }
        answer.await.map_err(|_| Refusal::damaged(self.code, "its task has stopped"))?
    }
}

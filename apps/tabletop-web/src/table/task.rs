//! The task that runs one table. It takes one request at a time, commits what that changed, and
//! only then tells anyone. Between requests it gives the bots their turns.

use super::feeds::Feeds;
use crate::database::Database;
use crate::error::Result;
use std::{sync::Arc, time::Duration};
use tabletop::Seat;
use tabletop_pages::error::{TableError, conflict, damaged};
use tabletop_pages::pacing::{Due, Pacing, Tempo};
use tabletop_pages::referee::{Referee, Waits};
use tabletop_pages::request::{Given, Request, SeatRequest};
use tabletop_pages::stored::{Start, StoredTable};
use tabletop_pages::{catalog::Catalog, code::Code, holder::Credentials};
use tokio::sync::{Semaphore, mpsc, oneshot};
use tokio::task::spawn_blocking;
use tokio::time::{Instant, sleep_until};

/// A table that nobody is using leaves memory after this long.
const IDLE: Duration = Duration::from_secs(120);

/// A page with no socket asks for news more often than this, so it is never taken to be absent.
const SHORTEST_ABSENCE: Duration = Duration::from_secs(3);

/// What all tables share.
pub(crate) struct Services {
    pub(crate) catalog: Catalog,
    pub(crate) database: Database,
    /// A permit for each bot that may think at once. They are granted in order, one turn at a time.
    pub(crate) thinkers: Semaphore,
    pub(crate) tempo: Tempo,
    pub(crate) started: std::time::Instant,
}

pub(super) enum Message {
    Change(Credentials, Box<Request>, oneshot::Sender<Result<()>>),
    GetCardFile(Start, oneshot::Sender<Result<Option<Vec<u8>>>>),
}

pub(super) struct Task {
    code: Code,
    services: Arc<Services>,
    feeds: Arc<Feeds>,
    /// `None` after a failure, until it has been read from the database again.
    referee: Option<Box<dyn Referee>>,
    pacing: Pacing,
    /// What the pacing's times are measured from.
    epoch: Instant,
}

impl Task {
    pub(super) async fn restore(
        code: Code,
        stored: StoredTable,
        services: Arc<Services>,
    ) -> Result<Self> {
        let referee = restore(&services.catalog, code, stored).await?;
        // It would still be in memory if anyone had been there since.
        let last_seen = services.started + services.started.elapsed().saturating_sub(IDLE);
        let mut task = Self {
            code,
            feeds: Arc::new(Feeds::new(&*referee, last_seen)),
            referee: Some(referee),
            pacing: Pacing::new(services.tempo),
            epoch: Instant::now(),
            services,
        };
        task.publish();
        Ok(task)
    }

    pub(super) fn feeds(&self) -> Arc<Feeds> {
        Arc::clone(&self.feeds)
    }

    /// Runs until the table has been idle and `try_unload` agrees that nobody is using it.
    pub(super) async fn run(
        mut self,
        mut inbox: mpsc::Receiver<Message>,
        try_unload: impl Fn() -> bool,
    ) {
        loop {
            let (due, at) = self.pacing.next().filter(|_| self.referee.is_some()).unzip();
            let wake_at = at.map_or_else(|| Instant::now() + IDLE, |at| self.epoch + at);
            tokio::select! {
                message = inbox.recv() => match message {
                    Some(Message::Change(by, request, reply)) => _ = reply.send(self.change(by, *request).await),
                    Some(Message::GetCardFile(start, reply)) => {
                        _ = reply.send(self.off_thread(move |referee| Ok(referee.card_file(&start))).await);
                    }
                    None => return,
                },
                () = sleep_until(wake_at) => match due {
                    Some(Due::Bots { shown_at }) => self.take_bots_turn(self.epoch + shown_at).await,
                    Some(Due::Late) => {
                        self.pacing.delays.late = true;
                        self.publish();
                    }
                    None if self.feeds.is_unvisited_for(IDLE) && try_unload() => return,
                    None => {}
                },
            }
        }
    }

    async fn change(&mut self, by: Credentials, request: Request) -> Result<()> {
        let absent = self.feeds.absent_for(self.services.tempo.late_after.max(SHORTEST_ABSENCE));
        let waits = Waits { is_late: self.pacing.delays.late, absent };
        let referee = self.referee().await?;
        if let Request::Seated(SeatRequest::Answer { prompt, given }) = &request
            && let Some(seat) = referee.meta().seat_of(&by)
            && referee.prompt_id(seat) != Some(*prompt)
        {
            return self.check_repeat(seat, *prompt, given).await;
        }
        let searches =
            matches!(request, Request::Seated(SeatRequest::Hint | SeatRequest::Hurry { .. }));
        let apply = move |referee: &mut dyn Referee| referee.apply(&by, request, &waits);
        if searches {
            self.think(apply).await?;
        } else if referee.meta().has_bots() {
            // Bots hear of each move, and that takes them some thought.
            self.off_thread(apply).await?;
        } else {
            apply(referee)?;
        }
        self.commit().await
    }

    /// A client that got no reply sends its move again. That is no error, and does nothing.
    async fn check_repeat(&mut self, seat: Seat, prompt: u32, given: &Given) -> Result<()> {
        let stored = self.services.database.answer(self.code, seat.index() as u8, prompt).await?;
        let referee = self.referee().await?;
        match stored.is_some_and(|stored| referee.is_repeat(given, &stored)) {
            true => Ok(()),
            false => Err(conflict("that prompt is no longer open").into()),
        }
    }

    async fn take_bots_turn(&mut self, shown_at: Instant) {
        let turn = async {
            self.think(|referee| referee.play_bots()).await?;
            sleep_until(shown_at).await;
            self.commit().await
        };
        if turn.await.is_err() {
            self.referee = None;
            self.pacing.retry_bots(self.epoch.elapsed());
            if self.referee().await.is_ok() {
                self.publish();
            }
        }
    }

    async fn commit(&mut self) -> Result<()> {
        if let Some(changes) = self.referee().await?.take_changes() {
            if let Err(error) = self.services.database.save(self.code, changes).await {
                self.referee = None;
                _ = self.referee().await;
                return Err(error);
            }
            self.pacing.delays.cannot_store = false;
        }
        self.publish();
        Ok(())
    }

    /// Tells the viewers of what is committed, and sets the timers that follow from it.
    fn publish(&mut self) {
        let Some(referee) = self.referee.as_deref() else { return };
        self.pacing.update(referee.status(), self.epoch.elapsed());
        self.feeds.publish(referee, self.pacing.delays);
    }

    async fn referee(&mut self) -> Result<&mut dyn Referee> {
        let referee = self.take_referee().await?;
        Ok(&mut **self.referee.insert(referee))
    }

    async fn take_referee(&mut self) -> Result<Box<dyn Referee>> {
        if let Some(referee) = self.referee.take() {
            return Ok(referee);
        }
        let stored = self.services.database.table(self.code).await?;
        let stored = stored.ok_or_else(|| damaged(self.code, "it is gone"))?;
        let referee = restore(&self.services.catalog, self.code, stored).await?;
        // The table may turn out to have moved on.
        self.pacing.update(referee.status(), self.epoch.elapsed());
        Ok(referee)
    }

    /// Runs a search, when the pool has room for it.
    async fn think(
        &mut self,
        search: impl FnOnce(&mut dyn Referee) -> Result<(), TableError> + Send + 'static,
    ) -> Result<()> {
        let services = Arc::clone(&self.services);
        let _permit = services.thinkers.acquire().await;
        self.off_thread(search).await
    }

    async fn off_thread<T: Send + 'static>(
        &mut self,
        job: impl FnOnce(&mut dyn Referee) -> Result<T, TableError> + Send + 'static,
    ) -> Result<T> {
        let mut referee = self.take_referee().await?;
        let done = spawn_blocking(move || (job(&mut *referee), referee)).await;
        let (result, referee) = done.map_err(|panic| damaged(self.code, panic))?;
        self.referee = Some(referee);
        Ok(result?)
    }
}

async fn restore(catalog: &Catalog, code: Code, stored: StoredTable) -> Result<Box<dyn Referee>> {
    let name = &stored.summary.game;
    let game = catalog.find(name).map_err(|_| damaged(code, format_args!("its game is {name}")))?;
    let restored = spawn_blocking(move || (game.restore)(code, stored, rand::random)).await;
    Ok(restored.map_err(|panic| damaged(code, panic))??)
}

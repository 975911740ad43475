//! The task that runs one table. It takes one request at a time, commits what that changed, and
//! only then tells anyone. Between requests it gives the bots their turns.

use super::feeds::Feeds;
use crate::account::{Account, Lease};
use crate::{database::Database, database::reading};
use std::{sync::Arc, time::Duration};
use tabletop_pages::error::Result;
use tabletop_pages::pacing::{Due, Pacing, Tempo};
use tabletop_pages::referee::{Context, Need, Referee};
use tabletop_pages::{catalog::Catalog, code::Code, holder::Credentials, request::Request};
use tokio::sync::{mpsc, oneshot};
use tokio::time::{Instant, sleep_until};

/// A table that nobody is using leaves memory after this long.
const IDLE: Duration = Duration::from_secs(120);
/// A page with no socket asks for news more often than this, so it is never taken to be absent.
const SHORTEST_ABSENCE: Duration = Duration::from_secs(3);
/// The bots rest once everyone is absent, or has been gone for this long.
const RESTS_AFTER: Duration = Duration::from_secs(15);

/// What every table's task uses.
pub(crate) struct Shared {
    pub(crate) catalog: Arc<Catalog>,
    pub(crate) database: Arc<Database>,
    pub(crate) tempo: Tempo,
    /// When the server started.
    pub(crate) started: Instant,
}

pub(super) enum Message {
    Change(Arc<Account>, Credentials, Box<Request>, oneshot::Sender<Result<()>>),
    GetCardFile(Arc<Account>, oneshot::Sender<Result<Option<Vec<u8>>>>),
}

/// Where a job on the referee is run.
#[derive(Clone, Copy)]
enum Work {
    Plain,
    Reading,
    Thinking,
}

pub(super) struct Task {
    shared: Arc<Shared>,
    code: Code,
    feeds: Arc<Feeds>,
    /// `None` after a failure, until it has been read from the database again.
    referee: Option<Box<dyn Referee>>,
    /// Its times are measured from the server's start.
    pacing: Pacing,
    memory: Lease,
}

impl Task {
    pub(super) async fn restore(
        shared: Arc<Shared>,
        code: Code,
        size: usize,
        payer: Arc<Account>,
    ) -> Result<Self> {
        let memory = payer.memory(memory_for(size))?;
        let referee = restore(&shared, code, size, &payer).await?;
        // A table stays in memory while anyone comes, and until its move is late. So what this one
        // is waiting for may have been awaited ever since the server started.
        let last_seen = shared.started + shared.started.elapsed().saturating_sub(IDLE);
        let mut pacing = Pacing::new(shared.tempo);
        pacing.update(referee.status(), Duration::ZERO);
        pacing.delays.late =
            matches!(pacing.next(), Some((Due::Late, at)) if at <= shared.started.elapsed());
        let (delays, account) = (pacing.delays, Arc::clone(&payer));
        let first_feeds = move || Ok((Feeds::new(&*referee, delays, last_seen, account), referee));
        let (feeds, referee) = payer.work(size, first_feeds).await?;
        Ok(Self { shared, code, feeds: Arc::new(feeds), referee: Some(referee), pacing, memory })
    }

    pub(super) fn feeds(&self) -> Arc<Feeds> {
        Arc::clone(&self.feeds)
    }

    /// Runs until the table is idle and has been unloaded.
    pub(super) async fn run(
        mut self,
        mut inbox: mpsc::Receiver<Message>,
        unload: impl Fn() -> bool,
    ) {
        loop {
            let is_resting = self.feeds.is_unattended_for(self.absence().min(RESTS_AFTER));
            let (due, at) =
                self.pacing.next().filter(|&(due, _)| due == Due::Late || !is_resting).unzip();
            let wake_at = at.map_or_else(|| Instant::now() + IDLE, |at| self.shared.started + at);
            tokio::select! {
                message = inbox.recv() => match message {
                    Some(Message::Change(payer, by, request, reply)) => _ = reply.send(self.change(&payer, by, *request).await),
                    Some(Message::GetCardFile(payer, reply)) => _ = reply.send(self.card_file(&payer).await),
                    None => return,
                },
                () = self.feeds.visits.notified(), if is_resting => {}
                () = sleep_until(wake_at) => match due {
                    Some(Due::Bots) => self.take_bots_turn().await,
                    Some(Due::Late) => {
                        self.pacing.delays.late = true;
                        _ = self.publish(&self.feeds.payer()).await;
                    }
                    None if self.feeds.is_unattended_for(IDLE) && unload() => return,
                    None => {}
                },
            }
        }
    }

    fn absence(&self) -> Duration {
        self.shared.tempo.late_after.max(SHORTEST_ABSENCE)
    }

    async fn change(&mut self, payer: &Account, by: Credentials, request: Request) -> Result<()> {
        let absent = self.feeds.absent_for(self.absence());
        let mut context =
            Context { is_late: self.pacing.delays.late, absent, ..Context::default() };
        let need = self.referee(payer).await?.need(&by, &request, &context);
        let (code, database) = (self.code, &self.shared.database);
        match need {
            Need::Nothing => {}
            Need::Thinking => payer.bots.admit()?,
            Need::RoomForAGame => database.check_capacity(payer).await?,
            Need::EarlierAnswer { seat, prompt } => {
                let read = move |db: &_| reading::answer(db, code, seat.index() as u8, prompt);
                context.earlier_answer = database.look_up(read).await?;
            }
        }
        let work = if need == Need::Thinking { Work::Thinking } else { Work::Plain };
        self.commit(payer, work, move |referee| referee.apply(&by, request, &context)).await
    }

    async fn card_file(&mut self, payer: &Account) -> Result<Option<Vec<u8>>> {
        let (shared, code) = (Arc::clone(&self.shared), self.code);
        let made_with = move || shared.database.read(|db| reading::card_file(db, code));
        self.with_referee(payer, Work::Reading, move |referee| {
            Ok(referee.card_file(made_with()?.as_deref()))
        })
        .await
    }

    async fn take_bots_turn(&mut self) {
        let payer = self.feeds.payer();
        let turn = self.commit(&payer, Work::Thinking, |referee| referee.play_bots()).await;
        let Err(error) = turn else { return };
        if !self.pacing.delays.cannot_store {
            tracing::error!(table = %self.code, why = error.why, "the bots are held up");
        }
        self.pacing.retry_bots(self.shared.started.elapsed());
        _ = self.publish(&payer).await;
    }

    /// Makes a change, stores it, and then publishes it.
    async fn commit(
        &mut self,
        payer: &Account,
        work: Work,
        change: impl FnOnce(&mut dyn Referee) -> Result<()> + Send + 'static,
    ) -> Result<()> {
        payer.check_storage()?;
        self.memory = payer.memory(memory_for(self.feeds.size()))?;
        let was_finished = self.referee(payer).await?.status().is_finished;
        let changed = self
            .with_referee(payer, work, |referee| change(referee).map(|()| referee.take_changes()));
        if let Some(changes) = changed.await? {
            let has_finished = !was_finished && changes.is_finished;
            let game = changes.game_number;
            if let Err(error) = self.shared.database.save(self.code, changes, payer).await {
                self.referee = None;
                // The change may turn out to have been stored.
                _ = self.publish(payer).await;
                return Err(error);
            }
            self.pacing.delays.cannot_store = false;
            if has_finished {
                tracing::info!(table = %self.code, game, "a game is over");
            }
        }
        self.publish(payer).await
    }

    /// Tells the viewers of what is committed, and sets the timers that follow from it.
    async fn publish(&mut self, payer: &Account) -> Result<()> {
        let status = self.referee(payer).await?.status();
        self.pacing.update(status, self.shared.started.elapsed());
        let (feeds, delays) = (self.feeds(), self.pacing.delays);
        let publish = move |referee: &mut dyn Referee| {
            feeds.publish(referee, delays);
            Ok(())
        };
        self.with_referee(payer, Work::Plain, publish).await
    }

    async fn referee(&mut self, payer: &Account) -> Result<&mut dyn Referee> {
        let referee = self.take_referee(payer).await?;
        Ok(&mut **self.referee.insert(referee))
    }

    async fn take_referee(&mut self, payer: &Account) -> Result<Box<dyn Referee>> {
        match self.referee.take() {
            Some(referee) => Ok(referee),
            None => restore(&self.shared, self.code, self.feeds.size(), payer).await,
        }
    }

    async fn with_referee<T: Send + 'static>(
        &mut self,
        payer: &Account,
        work: Work,
        job: impl FnOnce(&mut dyn Referee) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let (mut referee, size) = (self.take_referee(payer).await?, self.feeds.size());
        let job = move || Ok((job(&mut *referee), referee));
        let (result, referee) = match work {
            Work::Plain => payer.light.timing(payer.work(size, job)).await,
            Work::Reading => payer.lane(size).run(job).await,
            Work::Thinking => {
                let shown_at = Instant::now() + self.shared.tempo.thinking();
                let done = payer.bots.run(job).await;
                sleep_until(shown_at).await;
                done
            }
        }?;
        // A damaged game may have been left half way through a change.
        if !result.as_ref().is_err_and(|error| error.kind as u16 >= 500) {
            self.referee = Some(referee);
        }
        result
    }
}

/// A table holds several copies of its deck, and its bots hold some things whatever its size.
fn memory_for(size: usize) -> usize {
    (128 << 10) + 4 * size
}

async fn restore(
    shared: &Arc<Shared>,
    code: Code,
    size: usize,
    payer: &Account,
) -> Result<Box<dyn Referee>> {
    let shared = Arc::clone(shared);
    let restore = move || {
        let stored = shared.database.read(|db| reading::table(db, code))?;
        shared.catalog.restore(code, stored, rand::random)
    };
    payer.lane(size).run(restore).await
}

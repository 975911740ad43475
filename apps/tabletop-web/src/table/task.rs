//! The task that runs one table. It takes one request at a time, commits what that changed, and
//! only then tells anyone. Between requests it gives the bots their turns.

use super::feeds::Feeds;
use super::referee::{Given, Referee, read_json};
use super::snapshot::Delays;
use crate::code::Code;
use crate::database::{Database, StoredTable};
use crate::game::WebGame;
use crate::refusal::{Refusal, Result};
use crate::token::TokenHash;
use std::{sync::Arc, time::Duration};
use tabletop::Seat;
use tabletop_text::{Milestone, Narrator};
use tokio::sync::{Semaphore, mpsc, oneshot};
use tokio::task::spawn_blocking;
use tokio::time::{Instant, sleep_until};

/// A table that nobody is using leaves memory after this long.
const IDLE: Duration = Duration::from_secs(120);
/// A bot thinks in the last part of its pause, so that how long it took does not show.
const THINKING: Duration = Duration::from_millis(250);
const RETRY: Duration = Duration::from_secs(2);

/// What all tables share.
#[derive(Debug)]
pub(crate) struct Services {
    pub(crate) database: Database,
    /// A permit for each bot that may think at once. They are granted in order, one turn at a time.
    pub(crate) thinkers: Semaphore,
    pub(crate) bot_pause: Duration,
    pub(crate) late_after: Duration,
}

#[derive(Debug)]
pub(crate) enum Request {
    Sit {
        name: Option<String>,
        token: TokenHash,
    },
    AddBots {
        seat: Option<Seat>,
        bot: String,
    },
    Answer {
        seat: Seat,
        prompt: u32,
        given: Given,
    },
    Hint {
        seat: Seat,
    },
    /// Have a bot make the move that is late.
    Hurry {
        seat: Seat,
    },
    SetAway {
        seat: Seat,
        away: bool,
    },
    PlayAgain {
        after: Option<u32>,
        reset: bool,
    },
}

pub(super) enum Message<G> {
    Change(Request, oneshot::Sender<Result<()>>),
    GetGame(oneshot::Sender<Result<G>>),
}

pub(super) struct Task<G: WebGame> {
    code: Code,
    services: Arc<Services>,
    feeds: Arc<Feeds<G>>,
    /// `None` after a failure, until it has been read from the database again.
    referee: Option<Box<Referee<G>>>,
    delays: Delays,
    /// The game's number and its count of public events, and since when they have been so.
    progress: ((u32, usize), Instant),
    /// When the bots' next turn is to be shown.
    bots_due: Option<Instant>,
}

impl<G: WebGame> Task<G> {
    pub(super) async fn restore(
        code: Code,
        stored: StoredTable,
        services: Arc<Services>,
    ) -> Result<Self> {
        let referee = restore::<G>(code, stored).await?;
        let delays = Delays::default();
        let feeds = Arc::new(Feeds::new(&referee.meta, |viewer| referee.snapshot(viewer, delays)));
        let (referee, progress) = (Some(referee), ((0, 0), Instant::now()));
        let mut task = Self { code, services, feeds, referee, delays, progress, bots_due: None };
        task.publish();
        Ok(task)
    }

    pub(super) fn feeds(&self) -> Arc<Feeds<G>> {
        Arc::clone(&self.feeds)
    }

    /// Runs until the table has been idle and `try_unload` agrees that nobody is using it.
    pub(super) async fn run(
        mut self,
        mut inbox: mpsc::Receiver<Message<G>>,
        try_unload: impl Fn() -> bool,
    ) {
        loop {
            let is_playing = self.referee.as_deref().is_some_and(Referee::is_playing);
            let late_at = (is_playing && !self.delays.late)
                .then(|| self.progress.1 + self.services.late_after);
            let think_at = self.bots_due.map(|due| due.checked_sub(THINKING).unwrap_or(due));
            let wake_at = think_at.or(late_at).unwrap_or_else(|| Instant::now() + IDLE);
            tokio::select! {
                message = inbox.recv() => match message {
                    Some(Message::Change(request, reply)) => _ = reply.send(self.change(request).await),
                    Some(Message::GetGame(reply)) => {
                        _ = reply.send(self.referee().await.map(|referee| referee.game().clone()));
                    }
                    None => return,
                },
                () = sleep_until(wake_at) => match (self.bots_due, late_at) {
                    (Some(due), _) => self.take_bots_turn(due).await,
                    (None, Some(_)) => {
                        self.delays.late = true;
                        self.publish();
                    }
                    (None, None) if try_unload() => return,
                    (None, None) => {}
                },
            }
        }
    }

    async fn change(&mut self, request: Request) -> Result<()> {
        let (late, referee) = (self.delays.late, self.referee().await?);
        match request {
            Request::Sit { name, token } => _ = referee.sit(name, token)?,
            Request::AddBots { seat, bot } => referee.add_bots(seat, &bot)?,
            Request::SetAway { seat, away } => referee.meta.seats[seat].away = away,
            Request::PlayAgain { after, reset } => referee.play_again(after, reset)?,
            Request::Answer { seat, prompt, given } if referee.prompt_id(seat) != Some(prompt) => {
                return self.check_repeat(seat, prompt, &given).await;
            }
            // Bots hear of each move, and that takes them some thought.
            Request::Answer { seat, prompt, given } if referee.has_bots() => {
                self.off_thread(move |referee| referee.answer(seat, prompt, &given)).await?;
            }
            Request::Answer { seat, prompt, given } => referee.answer(seat, prompt, &given)?,
            Request::Hint { seat } => self.think(move |referee| referee.hint(seat)).await?,
            Request::Hurry { seat } if late && referee.prompt_id(seat).is_none() => {
                self.think(Referee::play_bots).await?;
            }
            Request::Hurry { .. } => return Err(Refusal::conflict("nobody else's move is late")),
        }
        self.commit().await
    }

    /// A client that got no reply sends its move again. That is no error, and does nothing.
    async fn check_repeat(&mut self, seat: Seat, prompt: u32, given: &Given) -> Result<()> {
        let stored = self.services.database.answer(self.code, seat.index() as u8, prompt).await?;
        let is_repeat = stored.is_some_and(|stored| match given {
            Given::Json(json) => read_json::<G>(json).ok() == serde_json::from_str(&stored).ok(),
            // Typed words can be read only beside the view that they answered, which is gone.
            Given::Typed(_) => true,
        });
        if is_repeat { Ok(()) } else { Err(Refusal::conflict("that prompt is no longer open")) }
    }

    async fn take_bots_turn(&mut self, due: Instant) {
        self.bots_due = None;
        let turn = async {
            // After a failure the table is read again, and may turn out to have moved on.
            if self.referee().await?.is_bots_turn() {
                self.think(Referee::play_bots).await?;
            }
            sleep_until(due).await;
            self.commit().await
        };
        if turn.await.is_err() {
            (self.referee, self.delays.cannot_store) = (None, true);
            if self.referee().await.is_ok() {
                self.bots_due = Some(Instant::now() + RETRY);
                self.publish();
            }
        }
    }

    async fn commit(&mut self) -> Result<()> {
        if let Some(changes) = self.referee().await?.take_changes() {
            if let Err(refusal) = self.services.database.save(changes).await {
                self.referee = None;
                _ = self.referee().await;
                return Err(refusal);
            }
            self.delays.cannot_store = false;
        }
        self.publish();
        Ok(())
    }

    /// Tells the viewers of what is committed, and sets the timers that follow from it.
    fn publish(&mut self) {
        let Some(referee) = &self.referee else { return };
        let (now, progress) =
            (Instant::now(), (referee.meta.game_number, referee.public_events().count()));
        if progress != self.progress.0 {
            (self.progress, self.delays.late, self.bots_due) = ((progress, now), false, None);
        }
        // Without secrets a round begins as the last is scored, and people need time to see that.
        let last = referee.public_events().next_back().and_then(G::Narrator::milestone);
        let pauses =
            if matches!(last, Some(Milestone::Turn(_))) && !G::HAS_SECRETS { 4 } else { 1 };
        let due = self.bots_due.unwrap_or(now + pauses * self.services.bot_pause);
        self.bots_due = referee.is_bots_turn().then_some(due);
        self.feeds.publish(&referee.meta, |viewer| referee.snapshot(viewer, self.delays));
    }

    async fn referee(&mut self) -> Result<&mut Referee<G>> {
        let referee = match self.referee.take() {
            Some(referee) => referee,
            None => {
                let stored = self.services.database.table(self.code).await?;
                restore(self.code, stored.ok_or_else(|| Refusal::damaged(self.code, "it is gone"))?)
                    .await?
            }
        };
        Ok(self.referee.insert(referee))
    }

    /// Runs a search, when the pool has room for it.
    async fn think(
        &mut self,
        job: impl FnOnce(&mut Referee<G>) -> Result<()> + Send + 'static,
    ) -> Result<()> {
        let services = Arc::clone(&self.services);
        let _permit = services.thinkers.acquire().await;
        self.off_thread(job).await
    }

    async fn off_thread(
        &mut self,
        job: impl FnOnce(&mut Referee<G>) -> Result<()> + Send + 'static,
    ) -> Result<()> {
        let mut referee =
            self.referee.take().ok_or_else(|| Refusal::damaged(self.code, "it is not loaded"))?;
        let done = spawn_blocking(move || (job(&mut referee), referee)).await;
        let (result, referee) = done.map_err(|panic| Refusal::damaged(self.code, panic))?;
        self.referee = Some(referee);
        result
    }
}

async fn restore<G: WebGame>(code: Code, stored: StoredTable) -> Result<Box<Referee<G>>> {
    let restored = spawn_blocking(move || Referee::restore(code, stored).map(Box::new)).await;
    restored
        .unwrap_or_else(|panic| Err(panic.into()))
        .map_err(|why| Refusal::damaged(code, format_args!("{why:#}")))
}

//! What has been committed at a table, as each viewer may see it, and who is there to see it.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use tabletop::{Seat, Viewer};
use tabletop_pages::holder::Credentials;
use tabletop_pages::meta::{Meta, Standing};
use tabletop_pages::referee::Referee;
use tabletop_pages::snapshot::{Delays, Snapshot};
use tokio::sync::broadcast;

/// A reader that falls further behind than this skips to the latest snapshot.
const BACKLOG: usize = 8;

pub(crate) type Updates = broadcast::Receiver<Arc<dyn Snapshot>>;

/// Each viewer has a channel of their own, so that another's secret move cannot even wake them.
pub(crate) struct Feeds {
    /// The spectators', and then each seat's.
    channels: Vec<broadcast::Sender<Arc<dyn Snapshot>>>,
    latest: Mutex<Latest>,
}

/// A seat and its snapshot are looked up under one lock, as the seat may change hands.
struct Latest {
    meta: Meta,
    snapshots: Vec<Arc<dyn Snapshot>>,
    last_seen: Vec<Instant>,
}

impl Feeds {
    /// Nobody has been at the table after `last_seen`.
    pub(super) fn new(referee: &dyn Referee, last_seen: Instant) -> Self {
        let meta = referee.meta();
        let snapshots = viewers(meta).map(|viewer| referee.snapshot(viewer, Delays::default()));
        Self {
            channels: viewers(meta).map(|_| broadcast::Sender::new(BACKLOG)).collect(),
            latest: Mutex::new(Latest {
                meta: meta.clone(),
                snapshots: snapshots.collect(),
                last_seen: viewers(meta).map(|_| last_seen).collect(),
            }),
        }
    }

    /// Tells each viewer whose snapshot has changed.
    pub(super) fn publish(&self, referee: &dyn Referee, delays: Delays) {
        let Latest { meta, snapshots, .. } = &mut *self.lock();
        meta.clone_from(referee.meta());
        for (at, viewer) in viewers(meta).enumerate() {
            if at > 0 && !meta.seats[at - 1].is_person() {
                continue;
            }
            let new = referee.snapshot(viewer, delays);
            if !new.is_same_as(&*snapshots[at]) {
                snapshots[at] = Arc::clone(&new);
                _ = self.channels[at].send(new);
            }
        }
    }

    pub(crate) fn meta(&self) -> Meta {
        self.lock().meta.clone()
    }

    pub(crate) fn standing(&self, credentials: &Credentials) -> Standing {
        self.look(credentials).0
    }

    /// What the owner of these credentials is and sees now. It counts as a sign of their life.
    pub(crate) fn look(&self, credentials: &Credentials) -> (Standing, Arc<dyn Snapshot>) {
        self.lock().look(credentials)
    }

    /// The same, with the snapshots that follow for as long as they keep that seat, or have none.
    pub(crate) fn subscribe(
        &self,
        credentials: &Credentials,
    ) -> (Standing, Arc<dyn Snapshot>, Updates) {
        let mut latest = self.lock();
        let (standing, snapshot) = latest.look(credentials);
        (standing, snapshot, self.channels[position(standing.seat())].subscribe())
    }

    pub(crate) fn subscribers(&self, seat: Option<Seat>) -> usize {
        self.channels[position(seat)].receiver_count()
    }

    /// The seats that have had neither a socket nor a request for this long.
    pub(super) fn absent_for(&self, time: Duration) -> Vec<Seat> {
        let latest = self.lock();
        let is_absent = |&seat: &Seat| {
            self.subscribers(Some(seat)) == 0
                && latest.last_seen[position(Some(seat))].elapsed() >= time
        };
        Seat::all(latest.meta.seats.len()).filter(is_absent).collect()
    }

    pub(super) fn is_unvisited_for(&self, time: Duration) -> bool {
        self.lock().last_seen.iter().all(|seen| seen.elapsed() >= time)
    }

    fn lock(&self) -> MutexGuard<'_, Latest> {
        self.latest.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Latest {
    fn look(&mut self, credentials: &Credentials) -> (Standing, Arc<dyn Snapshot>) {
        let standing = self.meta.standing(credentials);
        let at = position(standing.seat());
        self.last_seen[at] = Instant::now();
        (standing, Arc::clone(&self.snapshots[at]))
    }
}

fn viewers(meta: &Meta) -> impl Iterator<Item = Viewer> + use<> {
    [Viewer::Spectator].into_iter().chain(Seat::all(meta.seats.len()).map(Viewer::Seat))
}

fn position(seat: Option<Seat>) -> usize {
    seat.map_or(0, |seat| 1 + seat.index())
}

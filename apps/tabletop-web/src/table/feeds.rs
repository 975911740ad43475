//! What has been committed at a table, as each viewer may see it.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use tabletop::{Seat, Viewer};
use tabletop_pages::meta::{Meta, TokenHash};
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
    latest: Mutex<(Meta, Vec<Arc<dyn Snapshot>>)>,
}

impl Feeds {
    pub(super) fn new(referee: &dyn Referee) -> Self {
        let meta = referee.meta();
        let channels = viewers(meta).map(|_| broadcast::Sender::new(BACKLOG)).collect();
        let snapshots = viewers(meta).map(|viewer| referee.snapshot(viewer, Delays::default()));
        Self { channels, latest: Mutex::new((meta.clone(), snapshots.collect())) }
    }

    /// Tells each viewer whose snapshot has changed.
    pub(super) fn publish(&self, referee: &dyn Referee, delays: Delays) {
        let (meta, latest) = &mut *self.lock();
        if meta != referee.meta() {
            *meta = referee.meta().clone();
        }
        for (at, viewer) in viewers(meta).enumerate() {
            if at > 0 && !meta.seats[at - 1].is_person() {
                continue;
            }
            let new = referee.snapshot(viewer, delays);
            if !new.is_same_as(&*latest[at]) {
                latest[at] = Arc::clone(&new);
                _ = self.channels[at].send(new);
            }
        }
    }

    pub(crate) fn seat_of(&self, token: &TokenHash) -> Option<Seat> {
        self.lock().0.seat_of(token)
    }

    /// What this seat sees now, or with no seat what a spectator does.
    pub(crate) fn latest(&self, seat: Option<Seat>) -> Arc<dyn Snapshot> {
        Arc::clone(&self.lock().1[position(seat)])
    }

    /// The latest snapshot, and those that follow it.
    pub(crate) fn subscribe(&self, seat: Option<Seat>) -> (Arc<dyn Snapshot>, Updates) {
        let (latest, at) = (self.lock(), position(seat));
        (Arc::clone(&latest.1[at]), self.channels[at].subscribe())
    }

    pub(crate) fn subscribers(&self, seat: Option<Seat>) -> usize {
        self.channels[position(seat)].receiver_count()
    }

    fn lock(&self) -> MutexGuard<'_, (Meta, Vec<Arc<dyn Snapshot>>)> {
        self.latest.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn viewers(meta: &Meta) -> impl Iterator<Item = Viewer> + use<> {
    [Viewer::Spectator].into_iter().chain(Seat::all(meta.seats.len()).map(Viewer::Seat))
}

fn position(seat: Option<Seat>) -> usize {
    seat.map_or(0, |seat| 1 + seat.index())
}

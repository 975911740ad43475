//! What has been committed at a table, as each viewer may see it.

use super::meta::Meta;
use super::snapshot::Snapshot;
use crate::token::TokenHash;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use tabletop::{Game, Seat, Viewer};
use tokio::sync::broadcast;

/// A reader that falls further behind than this skips to the latest snapshot.
const BACKLOG: usize = 8;

pub(crate) type Updates<G> = broadcast::Receiver<Arc<Snapshot<G>>>;

/// Each viewer has a channel of their own, so that another's secret move cannot even wake them.
pub(crate) struct Feeds<G: Game> {
    /// The spectators', and then each seat's.
    channels: Vec<broadcast::Sender<Arc<Snapshot<G>>>>,
    latest: Mutex<(Meta, Vec<Arc<Snapshot<G>>>)>,
}

impl<G: Game> Feeds<G> {
    pub(super) fn new(meta: &Meta, snapshot: impl Fn(Viewer) -> Snapshot<G>) -> Self {
        let channels = viewers::<G>().map(|_| broadcast::Sender::new(BACKLOG)).collect();
        let snapshots = viewers::<G>().map(snapshot).map(Arc::new).collect();
        Self { channels, latest: Mutex::new((meta.clone(), snapshots)) }
    }

    /// Tells each viewer whose snapshot has changed.
    pub(super) fn publish(&self, meta: &Meta, snapshot: impl Fn(Viewer) -> Snapshot<G>) {
        let (known_meta, latest) = &mut *self.lock();
        if known_meta != meta {
            *known_meta = meta.clone();
        }
        for (at, viewer) in viewers::<G>().enumerate() {
            let is_watched = at == 0 || meta.seats[at - 1].is_person();
            if let Some(new) =
                is_watched.then(|| snapshot(viewer)).filter(|new| *new != *latest[at])
            {
                latest[at] = Arc::new(new);
                _ = self.channels[at].send(Arc::clone(&latest[at]));
            }
        }
    }

    pub(crate) fn seat_of(&self, token: &TokenHash) -> Option<Seat> {
        self.lock().0.seat_of(token)
    }

    /// What this seat sees now, or with no seat what a spectator does.
    pub(crate) fn latest(&self, seat: Option<Seat>) -> Arc<Snapshot<G>> {
        Arc::clone(&self.lock().1[position(seat)])
    }

    /// The latest snapshot, and those that follow it.
    pub(crate) fn subscribe(&self, seat: Option<Seat>) -> (Arc<Snapshot<G>>, Updates<G>) {
        let (latest, at) = (self.lock(), position(seat));
        (Arc::clone(&latest.1[at]), self.channels[at].subscribe())
    }

    pub(crate) fn subscribers(&self, seat: Option<Seat>) -> usize {
        self.channels[position(seat)].receiver_count()
    }

    fn lock(&self) -> MutexGuard<'_, (Meta, Vec<Arc<Snapshot<G>>>)> {
        self.latest.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn viewers<G: Game>() -> impl Iterator<Item = Viewer> {
    [Viewer::Spectator].into_iter().chain(Seat::all(G::SEATS).map(Viewer::Seat))
}

fn position(seat: Option<Seat>) -> usize {
    seat.map_or(0, |seat| 1 + seat.index())
}

//! What has been committed at a table, as each viewer may see it, and who is there to see it.

use crate::{account::Account, locked};
use std::sync::{Arc, Mutex};
use std::time::Duration;
use tabletop::Seat;
use tabletop_pages::holder::Credentials;
use tabletop_pages::meta::{Meta, Standing};
use tabletop_pages::referee::Referee;
use tabletop_pages::snapshot::{Delays, Snapshot, viewers};
use tokio::sync::{Notify, broadcast};
use tokio::time::Instant;

/// A reader that falls further behind than this skips to the latest snapshot.
const BACKLOG: usize = 8;

pub(crate) type Updates = broadcast::Receiver<Arc<dyn Snapshot>>;

/// Each viewer has a channel of their own, so that another's secret move cannot even wake them.
pub(crate) struct Feeds {
    /// The spectators', and then each seat's.
    channels: Vec<broadcast::Sender<Arc<dyn Snapshot>>>,
    latest: Mutex<Latest>,
    /// Wakes a table that is resting.
    pub(super) visits: Notify,
}

/// A seat and its snapshot are looked up under one lock, as the seat may change hands.
struct Latest {
    meta: Meta,
    snapshots: Vec<Arc<dyn Snapshot>>,
    last_seen: Vec<Instant>,
    size: usize,
    /// Who pays for what the table does by itself: the last player to visit, or else whoever had it restored.
    payer: Arc<Account>,
}

impl Feeds {
    /// Nobody has been at the table after `last_seen`.
    pub(super) fn new(
        referee: &dyn Referee,
        delays: Delays,
        last_seen: Instant,
        payer: Arc<Account>,
    ) -> Self {
        let meta = referee.meta();
        let snapshots = viewers(meta.seats.len()).map(|viewer| referee.snapshot(viewer, delays));
        Self {
            channels: viewers(meta.seats.len()).map(|_| broadcast::Sender::new(BACKLOG)).collect(),
            latest: Mutex::new(Latest {
                meta: meta.clone(),
                snapshots: snapshots.collect(),
                last_seen: viewers(meta.seats.len()).map(|_| last_seen).collect(),
                size: referee.status().size,
                payer,
            }),
            visits: Notify::new(),
        }
    }

    /// Tells each viewer whose snapshot has changed.
    pub(super) fn publish(&self, referee: &dyn Referee, delays: Delays) {
        let Latest { meta, snapshots, size, .. } = &mut *locked(&self.latest);
        meta.clone_from(referee.meta());
        *size = referee.status().size;
        for (at, viewer) in viewers(meta.seats.len()).enumerate() {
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

    pub(crate) fn size(&self) -> usize {
        locked(&self.latest).size
    }

    pub(super) fn payer(&self) -> Arc<Account> {
        Arc::clone(&locked(&self.latest).payer)
    }

    pub(crate) fn set_payer(&self, player: &Arc<Account>) {
        locked(&self.latest).payer = Arc::clone(player);
    }

    pub(crate) fn meta(&self) -> Meta {
        locked(&self.latest).meta.clone()
    }

    pub(crate) fn standing(&self, credentials: &Credentials) -> Standing {
        self.look(credentials).0
    }

    /// What the owner of these credentials is and sees now. It counts as a sign of their life.
    pub(crate) fn look(&self, credentials: &Credentials) -> (Standing, Arc<dyn Snapshot>) {
        let seen = locked(&self.latest).look(credentials);
        self.visits.notify_one();
        seen
    }

    /// The same, with the snapshots that follow for as long as they keep that seat, or have none.
    pub(crate) fn subscribe(
        &self,
        credentials: &Credentials,
    ) -> (Standing, Arc<dyn Snapshot>, Updates) {
        let mut latest = locked(&self.latest);
        let (standing, snapshot) = latest.look(credentials);
        self.visits.notify_one();
        (standing, snapshot, self.channels[position(standing.seat())].subscribe())
    }

    pub(crate) fn subscribers(&self, seat: Option<Seat>) -> usize {
        self.channels[position(seat)].receiver_count()
    }

    /// The seats that have had neither a socket nor a request for this long.
    pub(super) fn absent_for(&self, time: Duration) -> Vec<Seat> {
        let latest = locked(&self.latest);
        let is_absent = |&seat: &Seat| {
            self.subscribers(Some(seat)) == 0
                && latest.last_seen[position(Some(seat))].elapsed() >= time
        };
        Seat::all(latest.meta.seats.len()).filter(is_absent).collect()
    }

    /// Whether nobody, not even a spectator, has had a socket or a request for this long.
    pub(super) fn is_unattended_for(&self, time: Duration) -> bool {
        self.channels.iter().all(|channel| channel.receiver_count() == 0)
            && locked(&self.latest).last_seen.iter().all(|seen| seen.elapsed() >= time)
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

fn position(seat: Option<Seat>) -> usize {
    seat.map_or(0, |seat| 1 + seat.index())
}

//! What has been committed at a table, as each viewer may see it, and who is there to see it.

use crate::{account::Account, lock::locked};
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;
use tabletop::Seat;
use tabletop_pages::holder::Credentials;
use tabletop_pages::referee::Referee;
use tabletop_pages::room::{Membership, Room};
use tabletop_pages::{drawing::Snapshot, snapshot::Delays};
use tokio::sync::{Notify, broadcast};
use tokio::time::Instant;

/// A reader that falls further behind than this skips to the latest snapshot.
const BACKLOG: usize = 8;

pub(crate) type Updates = broadcast::Receiver<Arc<dyn Snapshot>>;

pub(crate) struct Feeds {
    latest: Mutex<Latest>,
    /// Wakes a table that is resting.
    pub(super) visits: Notify,
}

/// A seat and its snapshot are looked up under one lock, as the seat may change hands.
struct Latest {
    room: Room,
    /// By seat, with `None` for the spectators.
    feeds: BTreeMap<Option<Seat>, Feed>,
    size: usize,
    /// Who pays for what the table does by itself: the last player to visit, or else whoever had it restored.
    payer: Arc<Account>,
}

/// Each viewer has a channel of their own, so that another's secret move cannot even wake them.
struct Feed {
    channel: broadcast::Sender<Arc<dyn Snapshot>>,
    snapshot: Arc<dyn Snapshot>,
    last_seen: Instant,
}

impl Feeds {
    /// Nobody has been at the table after `last_seen`.
    pub(super) fn new(
        referee: &dyn Referee,
        delays: Delays,
        last_seen: Instant,
        payer: Arc<Account>,
    ) -> Self {
        let (room, size) = (referee.room().clone(), referee.status().size);
        let feeds = Seat::all(room.seats.len()).map(Some).chain([None]).map(|seat| {
            let snapshot = referee.snapshot(seat, delays);
            (seat, Feed { channel: broadcast::Sender::new(BACKLOG), snapshot, last_seen })
        });
        let latest = Mutex::new(Latest { feeds: feeds.collect(), room, size, payer });
        Self { latest, visits: Notify::new() }
    }

    /// Tells each viewer whose snapshot has changed.
    pub(super) fn publish(&self, referee: &dyn Referee, delays: Delays) {
        let Latest { room, feeds, size, .. } = &mut *locked(&self.latest);
        room.clone_from(referee.room());
        *size = referee.status().size;
        for (&seat, feed) in feeds {
            if seat.is_some_and(|seat| !room.seats[seat].is_person()) {
                continue;
            }
            let new = referee.snapshot(seat, delays);
            if !new.is_same_as(&*feed.snapshot) {
                feed.snapshot = Arc::clone(&new);
                _ = feed.channel.send(new);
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

    pub(crate) fn room(&self) -> Room {
        locked(&self.latest).room.clone()
    }

    pub(crate) fn membership(&self, credentials: &Credentials) -> Membership {
        self.look(credentials).0
    }

    /// What the owner of these credentials is and sees now. It counts as a sign of their life.
    pub(crate) fn look(&self, credentials: &Credentials) -> (Membership, Arc<dyn Snapshot>) {
        self.visit(credentials, |membership, feed| (membership, Arc::clone(&feed.snapshot)))
    }

    /// The same, with the snapshots that follow for as long as they keep that seat, or have none.
    pub(crate) fn subscribe(
        &self,
        credentials: &Credentials,
    ) -> (Membership, Arc<dyn Snapshot>, Updates) {
        self.visit(credentials, |membership, feed| {
            (membership, Arc::clone(&feed.snapshot), feed.channel.subscribe())
        })
    }

    fn visit<T>(&self, credentials: &Credentials, read: impl FnOnce(Membership, &Feed) -> T) -> T {
        let Latest { room, feeds, .. } = &mut *locked(&self.latest);
        let membership = room.membership(credentials);
        let feed = feeds.get_mut(&membership.seat()).expect("every viewer has a feed");
        feed.last_seen = Instant::now();
        self.visits.notify_one();
        read(membership, feed)
    }

    pub(crate) fn subscribers(&self, seat: Option<Seat>) -> usize {
        locked(&self.latest).feeds[&seat].channel.receiver_count()
    }

    pub(super) fn absent_for(&self, time: Duration) -> Vec<Seat> {
        let feeds = &locked(&self.latest).feeds;
        feeds.iter().filter_map(|(seat, feed)| seat.filter(|_| feed.is_unused_for(time))).collect()
    }

    /// Whether even the spectators have been absent for this long.
    pub(super) fn is_unattended_for(&self, time: Duration) -> bool {
        locked(&self.latest).feeds.values().all(|feed| feed.is_unused_for(time))
    }
}

impl Feed {
    /// Whether its viewer has had neither a socket nor a request for this long.
    fn is_unused_for(&self, time: Duration) -> bool {
        self.channel.receiver_count() == 0 && self.last_seen.elapsed() >= time
    }
}
